/** Turns Java's values into a script's and back, with views of the application's objects. */
@NullMarked
package dev.bt.internal.host.view;

import org.jspecify.annotations.NullMarked;
