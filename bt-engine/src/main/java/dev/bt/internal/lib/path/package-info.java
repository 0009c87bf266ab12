/** Paths as plain text. */
@NullMarked
package dev.bt.internal.lib.path;

import org.jspecify.annotations.NullMarked;
