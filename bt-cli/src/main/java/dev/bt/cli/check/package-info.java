/** The {@code check} command. */
@NullMarked
package dev.bt.cli.check;

import org.jspecify.annotations.NullMarked;
