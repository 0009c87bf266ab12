/** {@code bt war}. */
@NullMarked
package dev.bt.cli.war;

import org.jspecify.annotations.NullMarked;
