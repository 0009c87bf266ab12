/** Rules for text that the engine and its modules must apply alike. */
@NullMarked
package dev.bt.spi.text;

import org.jspecify.annotations.NullMarked;
