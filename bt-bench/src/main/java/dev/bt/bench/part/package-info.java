/** The measurements, each of which prints its own tables. */
@NullMarked
package dev.bt.bench.part;

import org.jspecify.annotations.NullMarked;
