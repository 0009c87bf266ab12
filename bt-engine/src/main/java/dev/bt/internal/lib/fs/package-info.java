/** Files and folders. */
@NullMarked
package dev.bt.internal.lib.fs;

import org.jspecify.annotations.NullMarked;
