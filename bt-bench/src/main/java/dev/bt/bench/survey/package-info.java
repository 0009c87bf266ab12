/** The cases and programs with which each built-in is timed beside its peers. */
@NullMarked
package dev.bt.bench.survey;

import org.jspecify.annotations.NullMarked;
