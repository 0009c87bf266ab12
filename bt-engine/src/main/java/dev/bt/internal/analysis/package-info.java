/** What the names and jumps of a syntax tree mean, and the checks that build on that. */
@NullMarked
package dev.bt.internal.analysis;

import org.jspecify.annotations.NullMarked;
