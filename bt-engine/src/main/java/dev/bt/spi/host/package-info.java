/** The way in for a program that hosts the engine. These classes alone join the other {@code spi} packages to it. */
@NullMarked
package dev.bt.spi.host;

import org.jspecify.annotations.NullMarked;
