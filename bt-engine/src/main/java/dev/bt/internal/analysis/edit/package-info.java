/** Answers to the questions of an editor. */
@NullMarked
package dev.bt.internal.analysis.edit;

import org.jspecify.annotations.NullMarked;
