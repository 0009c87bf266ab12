/** From a pattern's tree to the graph of steps that matching follows. */
@NullMarked
package dev.bt.internal.lib.regex.steps;

import org.jspecify.annotations.NullMarked;
