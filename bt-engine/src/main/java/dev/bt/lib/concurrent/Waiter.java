package dev.bt.lib.concurrent;

import dev.bt.runtime.Run;

/**
 * One wait for another runtime, which {@link #run} ends from any thread. A coroutine gives way meanwhile, and other
 * code blocks. It can end early, so callers test their condition again.
 */
interface Waiter extends Runnable {
    void await();

    static Waiter of(Run run) {
        Coroutine coroutine = Coroutine.ableToGiveWay(run);
        return coroutine != null ? coroutine.newWaiter() : new Blocking(run);
    }

    /** The wait of code that cannot give way. */
    final class Blocking implements Waiter {
        private final Run run;
        private final Signal signal = new Signal();

        private Blocking(Run run) {
            this.run = run;
        }

        @Override
        public void await() {
            signal.await(run.deadline(), Signal.FOR_EVER);
        }

        @Override
        public void run() {
            signal.raise();
        }
    }
}
