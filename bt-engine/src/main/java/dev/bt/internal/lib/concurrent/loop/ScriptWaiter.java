package dev.bt.internal.lib.concurrent.loop;

/**
 * One wait for another runtime, which {@link #run} ends from any thread. A coroutine gives way meanwhile, and other
 * code blocks. It can end early, so callers test their condition again.
 */
public interface ScriptWaiter extends Runnable {
    void await();
}
