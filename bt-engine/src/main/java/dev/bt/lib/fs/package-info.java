/** Files and folders. */
@NullMarked
package dev.bt.lib.fs;

import org.jspecify.annotations.NullMarked;
