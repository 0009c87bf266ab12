/** The {@code BT} object, with the machine and the environment that it describes. */
@NullMarked
package dev.bt.internal.lib.system;

import org.jspecify.annotations.NullMarked;
