/** The annotations that declare built-in functions, ours and a host's alike. */
@NullMarked
package dev.bt.annot;

import org.jspecify.annotations.NullMarked;
