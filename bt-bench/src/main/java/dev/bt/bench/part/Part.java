package dev.bt.bench.part;

import dev.bt.bench.Options;
import dev.bt.bench.Table;

/** One group of measurements. It prints its own {@link Table}s, and stops whatever it starts. */
interface Part {
    void run(Options options) throws Exception;
}
