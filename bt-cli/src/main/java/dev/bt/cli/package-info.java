/** The {@code bt} command. */
@NullMarked
package dev.bt.cli;

import org.jspecify.annotations.NullMarked;
