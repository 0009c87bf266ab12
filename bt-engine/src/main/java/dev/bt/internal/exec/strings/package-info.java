/** Finds positions in Strings, which scripts count in code points. */
@NullMarked
package dev.bt.internal.exec.strings;

import org.jspecify.annotations.NullMarked;
