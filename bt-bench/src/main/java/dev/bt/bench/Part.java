package dev.bt.bench;

/** One group of measurements. It prints its own {@link Table}s, and stops whatever it starts. */
interface Part {
    void run(Options options) throws Exception;
}
