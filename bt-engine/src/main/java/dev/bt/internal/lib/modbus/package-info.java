/** A Modbus client, and frames for serial lines (RTU) and TCP. */
@NullMarked
package dev.bt.internal.lib.modbus;

import org.jspecify.annotations.NullMarked;
