/** The {@code BT} object, and what the modules that wait for the outside world share. */
@NullMarked
package dev.bt.lib.system;

import org.jspecify.annotations.NullMarked;
