/** What the checker and the editor support are told, and what they answer. */
@NullMarked
package dev.bt.spi.tools;

import org.jspecify.annotations.NullMarked;
