package dev.bt.internal.lib.concurrent.worker;

import java.util.concurrent.atomic.LongAdder;

/** What has become of the jobs of all an engine's workers. */
final class JobCounts {
    final LongAdder completed = new LongAdder();
    final LongAdder rejected = new LongAdder();
    final LongAdder skipped = new LongAdder();
}
