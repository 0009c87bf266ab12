package dev.bt.spi;

import java.util.function.Supplier;

/**
 * One set of globals with its output and deadline: a command, a request, a task or a worker. One thread at a time uses
 * it; others may only cancel its {@link #deadline}. A built-in gets it by declaring it as its first parameter.
 */
public interface ScriptRun extends AutoCloseable {
    ScriptRuntime platform();

    Settings settings();

    Project project();

    Deadline deadline();

    RunOutput output();

    ScriptFiles files();

    Resources<? extends ScriptRun> resources();

    void setGlobal(String name, Object value);

    /**
     * Runs script code and reports how it ended. The current thread must be one of the {@link #platform}'s. Nothing that
     * a script can do leaves as an exception, and the run stays usable.
     */
    Outcome attempt(Supplier<Object> code);

    /** Calls a script's function, from within an {@link #attempt}. */
    Object call(Object function, Object... args);

    /** What a built-in throws to end the script successfully, as {@code exit()} does. */
    RuntimeException exit();

    /** Whether the value of the file that finished last is that of an assignment or definition. */
    boolean endedInDefinition();

    /** Closes its {@link #resources}. */
    @Override
    void close();
}
