package dev.bt.servlet.internal.pool;

/** The pool's requests at one instant. Each that has been admitted and has not left is in one of the first three. */
public record PoolCounts(int running, int waiting, int queued, long completed) {}
