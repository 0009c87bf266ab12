package dev.bt.internal.lib.process;

import static dev.bt.annot.InRequest.REJECTED;
import static dev.bt.annot.Permission.PROCESS;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.fs.Lines;
import dev.bt.internal.lib.system.Environment;
import dev.bt.internal.lib.system.Machine;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import java.lang.ProcessBuilder.Redirect;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A program and how to start it. Each configuring method gives a changed copy. */
public final class Command extends LibraryValue {
    private static final String WHY_REJECTED = "a program can outlast the deadline; run it inside task() instead";
    private static final int LARGEST_PIPE = 1 << 30;

    /** The latest background child of all copies of one command. */
    private static final class Slot {
        @Nullable
        Child child;
    }

    private final Launch launch;
    private final Slot slot;

    private Command(Launch launch, Slot slot) {
        this.launch = launch;
        this.slot = slot;
    }

    @Builtin(
            name = "process",
            constructor = true,
            permission = PROCESS,
            doc = """
            A command that runs `program`, without a shell. A name with a `/`, or one that starts with `.` or `@`, \
            is a script path; any other is looked up in the child's `PATH`. Each configuring method gives a changed \
            copy. A program that cannot start throws `{kind: 'process', message, code}`.""",
            example = "print process('git').arg('status').get_args()",
            prints = "[\"status\"]")
    public static Command of(Run run, String program) {
        if (program.isEmpty()) {
            throw new Fault("process() needs the name of a program");
        }
        boolean isPath =
                program.contains("/") || program.contains("\\") || program.startsWith(".") || program.startsWith("@");
        String name = isPath ? Project.text(run.files().resolve(program)) : program;
        return new Command(new Launch(name, run.settings().number(ProcessSettings.PROCESS_PIPE_LIMIT)), new Slot());
    }

    private Command with(Consumer<Launch> change) {
        Launch copy = launch.copy();
        change.accept(copy);
        return new Command(copy, slot);
    }

    @Builtin(name = "arg", permission = PROCESS, doc = "Adds one argument, which reaches the program unchanged.")
    public Command arg(@Nullable Object value) {
        return value == null ? this : args(BtArray.of(value));
    }

    @Builtin(name = "args", permission = PROCESS, doc = "Adds each element of an Array as an argument.")
    public Command args(@Default(Default.EMPTY) Object values) {
        return with(copy -> {
            for (int i = 0; values instanceof BtArray array && i < array.size(); i++) {
                copy.arguments.add(Values.text(array.get(i)));
            }
        });
    }

    @Builtin(name = "env", permission = PROCESS, doc = "Sets an environment variable for the child.")
    public Command env(String name, @Default("") String value) {
        return with(copy -> copy.variables.put(Environment.checkedName(name), value));
    }

    @Builtin(name = "envs", permission = PROCESS, doc = "Sets a variable for each key of an Object.")
    public Command envs(@Default(Default.EMPTY) Object variables) {
        return with(copy -> {
            for (int i = 0; variables instanceof BtObject object && i < object.size(); i++) {
                copy.variables.put(Environment.checkedName(object.keyAt(i)), Values.text(object.valueAt(i)));
            }
        });
    }

    @Builtin(name = "env_remove", permission = PROCESS, doc = "Forgets a variable that `env` or `envs` has set.")
    public Command envRemove(@Default("") String name) {
        return with(copy -> copy.variables.remove(name));
    }

    @Builtin(name = "env_clear", permission = PROCESS, doc = "The child gets only the variables that scripts have set.")
    public Command envClear() {
        return with(copy -> copy.inheritsEnvironment = false);
    }

    @Builtin(
            name = "current_dir",
            permission = PROCESS,
            doc = "Sets the child's working directory, as a script path. The default is that of the Java process.")
    public Command currentDir(Run run, String path) {
        return with(copy -> copy.directory = run.files().resolve(path));
    }

    @Builtin(name = "stdin", permission = PROCESS, doc = "Sets the child's whole input: text or Bytes.")
    public Command stdin(@Default("") Object data) {
        return with(copy -> copy.input = Octets.content(data));
    }

    @Builtin(
            name = "inherit_stdio",
            permission = PROCESS,
            doc = "The child uses the input and output of the Java process.")
    public Command inheritStdio() {
        return with(copy -> copy.streams = Launch.Streams.INHERITED);
    }

    @Builtin(name = "null_stdio", permission = PROCESS, doc = "The child gets no input, and its output is dropped.")
    public Command nullStdio() {
        return with(copy -> copy.streams = Launch.Streams.DISCARDED);
    }

    @Builtin(name = "window_hidden", permission = PROCESS, doc = "Undoes `inherit_stdio`.")
    public Command windowHidden() {
        return launch.streams == Launch.Streams.INHERITED ? with(copy -> copy.streams = Launch.Streams.DEFAULT) : this;
    }

    @Builtin(
            name = "pipe_limit",
            permission = PROCESS,
            doc = "How many unread bytes each pipe of `child()` may hold, instead of `BT_PROCESS_PIPE_LIMIT`.")
    public Command pipeLimit(String bytes) {
        Long limit = NumberSyntax.parseInt(bytes);
        if (limit == null || limit < 1) {
            throw new Fault("pipe_limit() needs a positive integer, found '" + bytes + "'");
        }
        return with(copy -> copy.pipeLimit = (int) Math.min(limit, LARGEST_PIPE));
    }

    @Builtin(
            name = "get_program",
            permission = PROCESS,
            doc = "The program's name or resolved path.",
            example = "print process('git').get_program()",
            prints = "git")
    public String program() {
        return launch.program;
    }

    @Builtin(
            name = "get_args",
            permission = PROCESS,
            doc = "The arguments so far.",
            example = "print process('git').args(['log', -1]).get_args()",
            prints = "[\"log\",\"-1\"]")
    public BtArray arguments() {
        return BtArray.copyOf(launch.arguments);
    }

    @Builtin(
            name = "get_envs",
            permission = PROCESS,
            doc = "The variables that this command sets.",
            example = "print process('git').env('A', 1).get_envs()",
            prints = "{\"A\":\"1\"}")
    public BtObject variables() {
        BtObject variables = new BtObject();
        launch.variables.forEach(variables::put);
        return variables;
    }

    @Builtin(name = "get_current_dir", permission = PROCESS, doc = "The working directory that was set, or `empty`.")
    public @Nullable String directory() {
        return launch.directory == null ? null : Project.text(launch.directory);
    }

    @Builtin(
            name = "status",
            permission = PROCESS,
            inRequest = REJECTED,
            rejection = WHY_REJECTED,
            doc = "Runs the program to its end, with its output on the console, and gives its exit code.")
    public long status(Run run) {
        try (Child child = new Child(launch, Redirect.INHERIT, 0, run)) {
            return child.await(run);
        }
    }

    @Builtin(
            name = "output",
            permission = PROCESS,
            inRequest = REJECTED,
            rejection = WHY_REJECTED,
            doc =
                    "Runs the program to its end and gives `{status, stdout, stderr}`. An exit code other than 0 is not a failure.")
    public BtObject output(Run run) {
        long limit = Math.min(Limits.STRING_CHARS, Runtime.getRuntime().maxMemory() / 8);
        try (Child child = new Child(launch, Redirect.PIPE, (int) limit, run)) {
            return child.collect(run);
        }
    }

    @Builtin(name = "child", permission = PROCESS, inRequest = REJECTED, rejection = WHY_REJECTED, doc = """
            Starts the program in the background and gives the command, whose copies all follow this child from now \
            on. A child that is still running when the script ends is killed.""")
    public Command child(Run run) {
        int chunk = run.settings().number(ProcessSettings.PROCESS_PIPE_READ_CHUNK);
        if (launch.pipeLimit < chunk) {
            throw new Fault("the pipe limit of " + launch.pipeLimit + " is below BT_PROCESS_PIPE_READ_CHUNK, which is "
                    + chunk);
        }
        slot.child = new Child(launch, Redirect.PIPE, launch.pipeLimit, run);
        return this;
    }

    @Builtin(name = "pid", permission = PROCESS, doc = "The child's process id, or `empty` without a child.")
    public @Nullable Object pid() {
        return slot.child == null ? null : slot.child.pid();
    }

    @Builtin(
            name = "wait",
            permission = PROCESS,
            inRequest = REJECTED,
            rejection = WHY_REJECTED,
            doc = "Waits for the child and gives its exit code, which is -1 after `kill`.")
    public @Nullable Object await(Run run) {
        return slot.child == null ? null : slot.child.await(run);
    }

    @Builtin(name = "try_wait", permission = PROCESS, doc = "The child's exit code, or `empty` while it runs.")
    public @Nullable Object tryWait(Run run) {
        return isRunning() ? null : await(run);
    }

    @Builtin(
            name = "child_running",
            permission = PROCESS,
            doc = "Whether there is a child that has not ended.",
            example = "print process('git').child_running()",
            prints = "false")
    public boolean isRunning() {
        return slot.child != null && slot.child.isAlive();
    }

    @Builtin(name = "kill", permission = PROCESS, doc = "Ends the child by force, and tells whether it was running.")
    public boolean kill() {
        return slot.child != null && slot.child.kill(Machine.IS_WINDOWS);
    }

    @Builtin(
            name = "suspend",
            permission = PROCESS,
            doc = "Not supported: a fault while the child runs, and otherwise `false`.")
    public boolean suspend() {
        if (isRunning()) {
            throw new Fault("suspend() and resume() of a process are not supported");
        }
        return false;
    }

    @Builtin(name = "resume", permission = PROCESS, doc = "Not supported, like `suspend`.")
    public boolean resume() {
        return suspend();
    }

    @Builtin(name = "stdout", permission = PROCESS, doc = """
            The state of the child's output pipe: `{kind, available, closed, overflow, total_read, limit, \
            read_chunk, timeout_ms}`.""")
    public @Nullable BtObject stdout(Run run) {
        return slot.child == null || slot.child.stdout == null ? null : slot.child.stdout.state(run.settings());
    }

    @Builtin(name = "stdout_read", permission = PROCESS, doc = """
            The next piece of the child's output, or `empty` if none comes within `BT_PROCESS_PIPE_TIMEOUT_MS`. It \
            is a fault once unread output has passed the pipe limit.""")
    public @Nullable String stdoutRead(Run run) {
        return slot.child == null ? null : read(slot.child.stdout, false, run);
    }

    @Builtin(name = "stderr_read", permission = PROCESS, doc = "As `stdout_read`, for the error stream.")
    public @Nullable String stderrRead(Run run) {
        return slot.child == null ? null : read(slot.child.stderr, false, run);
    }

    @Builtin(
            name = "stdout_read_lines",
            permission = PROCESS,
            doc = "As `stdout_read`, but gives an Array of whole lines.")
    public @Nullable BtArray stdoutReadLines(Run run) {
        return slot.child == null ? null : readLines(slot.child.stdout, run);
    }

    @Builtin(name = "stderr_read_lines", permission = PROCESS, doc = "As `stdout_read_lines`, for the error stream.")
    public @Nullable BtArray stderrReadLines(Run run) {
        return slot.child == null ? null : readLines(slot.child.stderr, run);
    }

    private static @Nullable String read(@Nullable Pipe pipe, boolean wholeLines, Run run) {
        return pipe == null ? null : pipe.read(wholeLines, run);
    }

    private static @Nullable BtArray readLines(@Nullable Pipe pipe, Run run) {
        String text = read(pipe, true, run);
        return text == null ? null : Lines.of(text);
    }

    @Override
    public String typeName() {
        return "Process";
    }

    @Override
    public String text() {
        return "process";
    }
}
