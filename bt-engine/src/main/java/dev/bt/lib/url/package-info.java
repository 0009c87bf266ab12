/** Parsing, building and percent-encoding of URLs. */
@NullMarked
package dev.bt.lib.url;

import org.jspecify.annotations.NullMarked;
