/** Modbus frames for serial lines (RTU) and TCP. */
@NullMarked
package dev.bt.lib.modbus;

import org.jspecify.annotations.NullMarked;
