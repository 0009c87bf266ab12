/** Parsing and building URLs. */
@NullMarked
package dev.bt.lib.url;

import org.jspecify.annotations.NullMarked;
