package dev.bt.internal.lib.process;

import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A started program, with threads that feed and drain its pipes. */
final class Child implements AutoCloseable {
    private static final long SLICE_MILLIS = 50;
    private static final int SIGNALLED = -1;

    /**
     * The JDK reports a signal as 128 plus its number, which a program may also exit with. These stand for the signals
     * that usually end one: INT, ABRT, KILL, SEGV, PIPE and TERM.
     */
    private static final Set<Integer> SIGNAL_STATUSES = Set.of(130, 134, 137, 139, 141, 143);

    /** The children of one run that may still be alive. */
    private static final class Family implements AutoCloseable {
        final List<Child> children = new ArrayList<>();

        @Override
        public void close() {
            children.forEach(Child::close);
        }
    }

    final @Nullable Pipe stdout;
    final @Nullable Pipe stderr;
    private final Process process;

    Child(Launch launch, Redirect usualOutput, int pipeLimit, Run run) {
        run.checkDeadline();
        process = launch.start(usualOutput, run);
        boolean isPiped = launch.streams == Launch.Streams.DEFAULT && usualOutput.equals(Redirect.PIPE);
        stdout = isPiped ? drained(process.getInputStream(), pipeLimit, run) : null;
        stderr = isPiped ? drained(process.getErrorStream(), pipeLimit, run) : null;
        List<Child> children = run.resources().local(Family.class, ignored -> new Family()).children;
        children.removeIf(child -> !child.isAlive());
        children.add(this);
        if (launch.streams == Launch.Streams.DEFAULT && launch.input.length > 0) {
            run.platform().newThread("bt-child-input", () -> feed(launch.input)).start();
        } else {
            feed(new byte[0]);
        }
    }

    private static Pipe drained(InputStream stream, int limit, Run run) {
        Pipe pipe = new Pipe(limit);
        run.platform().newThread("bt-child-output", () -> pipe.drain(stream)).start();
        return pipe;
    }

    private void feed(byte[] input) {
        try (OutputStream stream = process.getOutputStream()) {
            if (input.length > 0) {
                stream.write(input);
            }
        } catch (IOException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A child did not read all its input", e);
        }
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Waits for the end and gives the exit code. */
    long await(Run run) {
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            while (!process.waitFor(SLICE_MILLIS, TimeUnit.MILLISECONDS)) {
                run.deadline().checkClock();
            }
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
        int status = process.exitValue();
        return SIGNAL_STATUSES.contains(status) ? SIGNALLED : status;
    }

    /** Waits for the end of the program and of its output. */
    BtObject collect(Run run) {
        boolean hasEnded = false;
        while (stdout != null && stderr != null && !hasEnded) {
            boolean isOutputClosed = stdout.awaitEnd(run);
            hasEnded = stderr.awaitEnd(run) && isOutputClosed;
        }
        return new BtObject()
                .put("status", await(run))
                .put("stdout", stdout == null ? "" : stdout.takeAll())
                .put("stderr", stderr == null ? "" : stderr.takeAll());
    }

    /** Tells whether it was still running. What it has written stays readable. */
    boolean kill(boolean withDescendants) {
        if (!process.isAlive()) {
            return false;
        }
        List<ProcessHandle> descendants =
                withDescendants ? process.descendants().toList() : List.of();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        return true;
    }

    /** Descendants go too, since they would keep the pipes, and so our threads, alive. */
    @Override
    public void close() {
        kill(true);
    }
}
