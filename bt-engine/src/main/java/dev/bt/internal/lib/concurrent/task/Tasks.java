package dev.bt.internal.lib.concurrent.task;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.ThreadKind;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The built-ins that start tasks and wait for several. */
public final class Tasks {
    private Tasks() {}

    @Builtin(name = "task", doc = """
                    Queues `f(...args)` for the task pool and gives a Task at once. The task works on copies of the \
                    arguments and of the variables that `f` names, and outlives the request that started it.""", example = "print task(fn(n) { n * 2 }, 21).await()", prints = "42")
    public static Task task(Run run, ScriptFn f, Object... args) {
        Task task = new Task(BackgroundWork.of(run), "A task", false);
        TaskPool.of(run).submit(new TaskBody(run, f, args), task::complete);
        return task.accepted();
    }

    @Builtin(
            name = "deftask",
            added = true,
            doc = "As `task`, but starts at once on a thread of its own. It suits work that mostly waits.",
            example = "print await(deftask(fn(n) { n * 2 }, 21))",
            prints = "42")
    public static Task deftask(Run run, ScriptFn f, Object... args) {
        BackgroundWork background = BackgroundWork.of(run);
        Task task = new Task(background, "A deftask", false);
        background.launch(ThreadKind.DEFTASK, new TaskBody(run, f, args)::perform, task::complete);
        return task.accepted();
    }

    @Builtin(
            name = "task_all",
            doc = "Waits for all the tasks, then gives their values in order or raises the first failure in the array.",
            example = "print task_all([task(fn() { 1 }), task(fn() { 2 })])",
            prints = "[1,2]",
            inRequest = InRequest.REJECTED,
            rejection = Task.NO_WAITING)
    public static BtArray taskAll(Run run, BtArray tasks) {
        List<Task> all = onlyTasks("task_all", tasks.toArray());
        for (Task task : all) {
            task.join(run);
        }
        BtArray values = new BtArray(all.size());
        for (Task task : all) {
            values.add(task.result(run));
        }
        return values;
    }

    @Builtin(
            name = "task_race",
            doc = "Waits for whichever task ends first, and gives or raises its outcome. The others go on.",
            example = "print task_race([deftask(fn() { sleep(9000); 'slow' }), deftask(fn() { 'quick' })])",
            prints = "quick",
            inRequest = InRequest.REJECTED,
            rejection = Task.NO_WAITING)
    public static Object taskRace(Run run, BtArray tasks) {
        List<Task> all = onlyTasks("task_race", tasks.toArray());
        if (all.isEmpty()) {
            return Nil.EMPTY;
        }
        Task first = new Task(BackgroundWork.of(run), "A race", false);
        AtomicReference<@Nullable Task> winner = new AtomicReference<>();
        List<Runnable> listeners = new ArrayList<>();
        for (Task task : all) {
            Runnable listener = () -> {
                if (winner.compareAndSet(null, task)) {
                    first.complete(WorkResult.NOTHING);
                }
            };
            listeners.add(listener);
            task.whenDone(listener);
        }
        try {
            first.join(run);
        } finally {
            for (int i = 0; i < all.size(); i++) {
                all.get(i).forget(listeners.get(i));
            }
        }
        return Objects.requireNonNull(winner.get()).result(run);
    }

    @Builtin(
            name = "await",
            added = true,
            doc = """
                    Waits for one task and gives its value, or for several and gives an array. A task that threw or \
                    failed gives its message instead; `error()` tells that from a String result.""",
            example = "print await(deftask(fn() { 1 }), deftask(fn() { throw 'no' }))",
            prints = "[1,\"no (line 1)\"]",
            inRequest = InRequest.REJECTED,
            rejection = Task.NO_WAITING)
    public static Object await(Run run, Object... tasks) {
        List<Task> all = onlyTasks("await", tasks);
        if (all.isEmpty()) {
            throw new Fault("await() needs at least one Task");
        }
        return all.size() == 1 ? all.get(0).valueOrMessage(run) : awaitAll(run, BtArray.of(tasks));
    }

    @Builtin(
            name = "await_all",
            added = true,
            doc = "`await` for an array. It always gives an array, and skips elements that are not Tasks.",
            example = "print await_all([deftask(fn() { 1 }), 'no task'])",
            prints = "[1]",
            inRequest = InRequest.REJECTED,
            rejection = Task.NO_WAITING)
    public static BtArray awaitAll(Run run, BtArray list) {
        BtArray values = new BtArray();
        for (Object element : list.toArray()) {
            if (element instanceof Task task) {
                values.add(task.valueOrMessage(run));
            }
        }
        return values;
    }

    private static List<Task> onlyTasks(String call, Object[] values) {
        List<Task> tasks = new ArrayList<>(values.length);
        for (Object value : values) {
            if (!(value instanceof Task task)) {
                throw new Fault(call + "() takes only Tasks, found " + Values.typeName(value));
            }
            tasks.add(task);
        }
        return tasks;
    }
}
