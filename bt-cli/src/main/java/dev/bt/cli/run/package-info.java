/** {@code bt run}. */
@NullMarked
package dev.bt.cli.run;

import org.jspecify.annotations.NullMarked;
