/** {@code bt new}. The site that it writes is among the resources of this package. */
@NullMarked
package dev.bt.cli.starter;

import org.jspecify.annotations.NullMarked;
