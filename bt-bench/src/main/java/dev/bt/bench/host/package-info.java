/** The Java applications that host scripts in the benchmarks. */
@NullMarked
package dev.bt.bench.host;

import org.jspecify.annotations.NullMarked;
