/** Finds positions in Strings, which scripts count in code points. */
@NullMarked
package dev.bt.runtime.strings;

import org.jspecify.annotations.NullMarked;
