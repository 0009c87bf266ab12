/** Paths as plain text. */
@NullMarked
package dev.bt.lib.path;

import org.jspecify.annotations.NullMarked;
