package dev.bt.internal.lib.concurrent.loop;

import dev.bt.internal.exec.Run;

/** Makes the waiter for each wait for a task, a job or a stream. */
public final class ScriptWaiters {
    /** The wait of code that cannot give way. */
    private static final class Blocking implements ScriptWaiter {
        private final Run run;
        private final Signal signal = new Signal();

        Blocking(Run run) {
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

    private ScriptWaiters() {}

    public static ScriptWaiter create(Run run) {
        Coroutine coroutine = Coroutine.ableToGiveWay(run);
        return coroutine != null ? coroutine.newWaiter() : new Blocking(run);
    }
}
