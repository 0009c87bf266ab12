/** The commands of the packaged bt.jar that serve or pack a site. */
@NullMarked
package dev.bt.it.cli;

import org.jspecify.annotations.NullMarked;
