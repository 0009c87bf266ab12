package dev.bt.internal.lib.concurrent.copy;

/** A value that any thread may use, and that so passes between runtimes as itself. */
public interface SharedHandle {}
