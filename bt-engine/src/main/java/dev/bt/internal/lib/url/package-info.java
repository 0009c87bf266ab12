/** Parsing and building URLs. */
@NullMarked
package dev.bt.internal.lib.url;

import org.jspecify.annotations.NullMarked;
