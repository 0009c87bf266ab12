package dev.bt.internal.lib.concurrent.loop;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import java.util.Locale;

/** The built-ins that make and drive coroutines. */
public final class Coroutines {
    private static final String NO_LOOP = "a page has no event loop; run coroutines in a worker (defworker) instead";

    private Coroutines() {}

    @Builtin(
            name = "spawn",
            added = true,
            doc = """
                    Makes a coroutine of `f(...args)`. It shares this script's variables, and starts at `vwait()`, at \
                    `resume` or when the script ends.""",
            example = "spawn(fn(name) { print name }, 'second')\nprint 'first, '",
            prints = "first, second",
            inRequest = InRequest.REJECTED,
            rejection = NO_LOOP)
    public static Coroutine spawn(Run run, Fn f, Object... args) {
        return new Coroutine(run, f, args);
    }

    @Builtin(
            name = "vwait",
            added = true,
            doc = "Runs the event loop here, and returns when all coroutines and timers have ended.",
            example = "spawn(fn() { print 'inside, ' })\nvwait()\nprint 'after'",
            prints = "inside, after",
            inRequest = InRequest.REJECTED,
            rejection = NO_LOOP)
    public static void vwait(Run run) {
        refuseInTemplate(run, "vwait");
        if (Coroutine.current(run) != null) {
            throw new Fault("vwait() in a coroutine would wait for that coroutine itself; use yield() instead");
        }
        Scheduler.of(run).runWhileBusy();
    }

    @Builtin(
            name = "resume",
            added = true,
            doc = "Runs a coroutine now, even a sleeping one, until it gives way or ends.",
            example = "co = spawn(fn() { print 'a'; yield(); print 'c' })\nresume(co)\nprint 'b'",
            prints = "abc",
            inRequest = InRequest.REJECTED,
            rejection = NO_LOOP)
    public static void resume(Run run, Coroutine coroutine) {
        refuseInTemplate(run, "resume");
        coroutine.resume();
    }

    @Builtin(
            name = "coro_state",
            added = true,
            doc = "One of `ready`, `running`, `suspended` (sleeping or waiting), `done` and `failed`.",
            example = "co = spawn(fn() { 1 })\nprint coro_state(co) + ' '\nvwait()\nprint coro_state(co)",
            prints = "ready done")
    public static String coroState(Coroutine coroutine) {
        return coroutine.state().name().toLowerCase(Locale.ROOT);
    }

    /** Does what {@code yield(millis)} does in a coroutine, and tells whether the calling code is in one. */
    public static boolean giveWay(Run run, Object millis) {
        refuseInTemplate(run, "yield");
        Coroutine coroutine = Coroutine.current(run);
        if (coroutine != null) {
            coroutine.sleep(Values.toInt(millis));
        }
        return coroutine != null;
    }

    private static void refuseInTemplate(Run run, String call) {
        if (Coroutine.inTemplate(run)) {
            throw new Fault(call + "() cannot be called inside a template tag");
        }
    }
}
