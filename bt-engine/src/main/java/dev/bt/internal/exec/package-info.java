/**
 * Script values and the state of a running script. A value is a {@code Nil}, {@code Boolean}, {@code Long},
 * {@code Double}, {@code String} or {@code Text}, {@code BtArray}, {@code BtObject}, {@code Instance}, {@code BtClass},
 * {@code Fn} or {@code LibraryValue}; Java's {@code null} is never one.
 */
@NullMarked
package dev.bt.internal.exec;

import org.jspecify.annotations.NullMarked;
