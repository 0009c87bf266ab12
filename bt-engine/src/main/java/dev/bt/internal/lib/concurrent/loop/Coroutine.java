package dev.bt.internal.lib.concurrent.loop;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.ThreadKind;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import dev.bt.spi.Outcome;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/**
 * A function call with a stack of its own inside a run. It is a thread, but only the holder of the run's turn ever
 * moves; handing the turn over through a {@link Signal} also publishes what the holder wrote.
 */
public final class Coroutine extends WorkHandle implements Runnable {
    enum State {
        READY,
        RUNNING,
        SUSPENDED,
        DONE,
        FAILED
    }

    private final Scheduler scheduler;
    private final Run run;
    private final BackgroundWork background;
    private final Fn body;
    private final Object[] args;
    private final Signal turn = new Signal();
    private State state = State.READY;
    private boolean started;

    /** Who gets the turn when this one gives way. */
    private Signal resumer;

    private boolean resumedByLoop;
    private Alarms.@Nullable Alarm alarm;
    private @Nullable ScriptWaiter waiter;

    Coroutine(Run run, Fn body, Object[] args) {
        super("Coroutine");
        this.scheduler = Scheduler.of(run);
        this.run = run;
        this.background = BackgroundWork.of(run);
        this.body = body;
        this.args = args;
        this.resumer = scheduler.mainTurn;
        background.reserve(ThreadKind.COROUTINE, 1);
        scheduler.coroutines.add(this);
        becomeReady();
    }

    /** The coroutine that the calling code is in, or null. */
    static @Nullable Coroutine current(Run run) {
        Scheduler scheduler = run.resources().startedLocal(Scheduler.class);
        return scheduler == null ? null : scheduler.current;
    }

    /** As {@link #current}, but null too where a wait has to block. */
    static @Nullable Coroutine ableToGiveWay(Run run) {
        Coroutine current = current(run);
        return current == null || inTemplate(run) || current.scheduler.isStopping() ? null : current;
    }

    /** Other code would print into an open template, and have its writes undone with the tag's. */
    static boolean inTemplate(Run run) {
        return run.inTag() || run.output().openTemplates() > 0;
    }

    State state() {
        return state;
    }

    /** Its step in the event loop. */
    @Override
    public void run() {
        lendTurn(true);
    }

    /** Runs it now, ahead of its place in the queue or the end of its sleep. */
    void resume() {
        if (state == State.RUNNING) {
            throw new Fault("resume() needs a coroutine that has given way, but this one is running");
        }
        if (state == State.READY || state == State.SUSPENDED) {
            scheduler.checkNotStopping();
            scheduler.dequeue(this);
            lendTurn(false);
            scheduler.checkNotStopping();
        }
    }

    /** Ends it, in a run that is stopping. */
    void stop() {
        if (started) {
            lendTurn(false);
        } else {
            end(State.FAILED);
        }
    }

    /** Lets all that is ready run first. */
    private void giveWay() {
        scheduler.checkNotStopping();
        scheduler.collect();
        becomeReady();
        awaitTurn();
    }

    void sleep(long millis) {
        if (millis <= 0) {
            giveWay();
            return;
        }
        scheduler.checkNotStopping();
        state = State.SUSPENDED;
        alarm = scheduler.alarms.set(millis, this::becomeReady);
        awaitTurn();
    }

    ScriptWaiter newWaiter() {
        return new ScriptWaiter() {
            @Override
            public void await() {
                state = State.SUSPENDED;
                waiter = this;
                awaitTurn();
            }

            @Override
            public void run() {
                scheduler.send(() -> {
                    if (waiter == this && state == State.SUSPENDED) {
                        becomeReady();
                    }
                });
            }
        };
    }

    private void becomeReady() {
        state = State.READY;
        scheduler.enqueue(this);
    }

    /** Gives this coroutine the caller's turn, and waits to get it back. */
    private void lendTurn(boolean byLoop) {
        Coroutine lender = scheduler.current;
        Signal back = lender == null ? scheduler.mainTurn : lender.turn;
        Context caller = run.caller();
        int calls = run.switchCalls(0);
        takeTurn(back, byLoop);
        back.awaitTurn();
        scheduler.current = lender;
        run.switchCalls(calls);
        run.calledFrom(caller, run.callDepth());
    }

    private void awaitTurn() {
        Context caller = run.caller();
        int calls = run.switchCalls(0);
        passTurn();
        turn.awaitTurn();
        run.switchCalls(calls);
        run.calledFrom(caller, run.callDepth());
        scheduler.checkNotStopping();
    }

    private void passTurn() {
        Coroutine next = resumedByLoop ? scheduler.takeCoroutine() : null;
        if (next != null) {
            next.takeTurn(resumer, true);
        } else {
            resumer.raise();
        }
    }

    private void takeTurn(Signal back, boolean byLoop) {
        scheduler.alarms.cancel(alarm);
        alarm = null;
        waiter = null;
        resumer = back;
        resumedByLoop = byLoop;
        state = State.RUNNING;
        scheduler.current = this;
        if (started) {
            turn.raise();
            return;
        }
        started = true;
        try {
            background.startThread(ThreadKind.COROUTINE, this::runBody);
        } catch (Fault noThread) {
            finish(new Outcome.Failed(noThread));
        }
    }

    private void runBody() {
        finish(run.attempt(() -> body.call(run, args)));
    }

    private void finish(Outcome outcome) {
        try {
            end(outcome instanceof Outcome.Failed ? State.FAILED : State.DONE);
            scheduler.report("A coroutine", outcome);
        } finally {
            passTurn();
        }
    }

    private void end(State last) {
        state = last;
        scheduler.coroutines.remove(this);
        background.release(ThreadKind.COROUTINE);
    }
}
