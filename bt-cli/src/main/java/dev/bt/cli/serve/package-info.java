/** {@code bt serve}. */
@NullMarked
package dev.bt.cli.serve;

import org.jspecify.annotations.NullMarked;
