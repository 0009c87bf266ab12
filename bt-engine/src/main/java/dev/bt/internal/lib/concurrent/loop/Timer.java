package dev.bt.internal.lib.concurrent.loop;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import org.jspecify.annotations.Nullable;

/** A timeout or an interval on a run's scheduler. */
public final class Timer extends WorkHandle implements Scheduler.Cancellable {
    private static final String NO_LOOP = "a page has no event loop; keep timers in a worker (defworker) instead";

    private final Scheduler scheduler;
    private final BackgroundWork background;
    private final ScriptFn callback;
    private final long millis;
    private final boolean repeats;
    private Alarms.@Nullable Alarm alarm;

    private Timer(Run run, ScriptFn callback, long millis, boolean repeats) {
        super("Timer");
        this.scheduler = Scheduler.of(run);
        this.background = BackgroundWork.of(run);
        this.callback = callback;
        this.millis = millis;
        this.repeats = repeats;
        background.timers.acquire(1);
        scheduler.timers.add(this);
        arm();
    }

    @Builtin(
            name = "set_timeout",
            doc = "Calls `callback()` once, when `ms` milliseconds have passed and the event loop runs. Gives a Timer.",
            example = "set_timeout(fn() { print 'later' }, 5)\nprint 'now, '",
            prints = "now, later",
            inRequest = InRequest.REJECTED,
            rejection = NO_LOOP)
    public static Timer setTimeout(Run run, ScriptFn callback, @Default("0") long ms) {
        return new Timer(run, callback, ms, false);
    }

    @Builtin(
            name = "set_interval",
            doc = "Calls `callback(timer)` again and again, with `ms` milliseconds between calls. Gives the Timer.",
            example =
                    "n = 0\nset_interval(fn(timer) {\n    n += 1\n    print n\n    if n == 3 { timer.cancel() }\n}, 2)",
            prints = "123",
            inRequest = InRequest.REJECTED,
            rejection = NO_LOOP)
    public static Timer setInterval(Run run, ScriptFn callback, @Default("1") long ms) {
        return new Timer(run, callback, Math.max(1, ms), true);
    }

    @Builtin(
            name = "after",
            added = true,
            doc = "`set_timeout` with the delay first.",
            example = "after(5, fn() { print 'rang' })\nvwait()",
            prints = "rang",
            inRequest = InRequest.REJECTED,
            rejection = NO_LOOP)
    public static Timer after(Run run, long ms, ScriptFn callback) {
        return setTimeout(run, callback, ms);
    }

    @Builtin(
            name = "after_cancel",
            added = true,
            doc = "The same as `timer.cancel()`.",
            example = "print after_cancel(after(5000, fn() { print 'rang' }))",
            prints = "true")
    public static boolean afterCancel(Timer timer) {
        return timer.cancel();
    }

    @Builtin(
            name = "cancel",
            doc = "Stops the timer, even one that is due, and tells whether it was still active.",
            example = "timer = set_timeout(fn() { print 'rang' })\nprint [timer.cancel(), timer.cancel()]",
            prints = "[true,false]")
    @Override
    public boolean cancel() {
        if (!scheduler.timers.remove(this)) {
            return false;
        }
        scheduler.alarms.cancel(alarm);
        background.timers.release();
        return true;
    }

    private void arm() {
        alarm = scheduler.alarms.set(millis, () -> scheduler.enqueueCallback(repeats ? this::tick : this::fire));
    }

    private void fire() {
        if (cancel()) {
            callback.call(scheduler.run);
        }
    }

    private void tick() {
        if (!scheduler.timers.contains(this)) {
            return;
        }
        try {
            callback.call(scheduler.run, this);
        } finally {
            if (scheduler.timers.contains(this)) {
                arm();
            }
        }
    }
}
