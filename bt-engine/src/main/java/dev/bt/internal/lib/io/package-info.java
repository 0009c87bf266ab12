/** What the modules that wait for the outside world share: cutting a wait short, and counting operations. */
@NullMarked
package dev.bt.internal.lib.io;

import org.jspecify.annotations.NullMarked;
