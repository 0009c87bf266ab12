package dev.bt.internal.lib.core;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The global functions that wait. */
public final class Waiting {
    private Waiting() {}

    @Builtin(
            name = "sleep",
            inRequest = InRequest.LIMITED,
            doc = "Waits `ms` milliseconds; in a coroutine, the others run meanwhile. A web request may ask for at"
                    + " most `BT_IO_TIMEOUT_MS`, and still ends at its deadline.",
            example = "sleep(5)\nprint 'rested'",
            prints = "rested")
    public static void sleep(Run run, @Default("0") long ms) {
        int longest = run.settings().number(EngineSettings.IO_TIMEOUT_MS);
        if (run.inRequest() && ms > longest) {
            throw longSleepRejection(longest);
        }
        Scheduler.sleep(run, ms);
    }

    public static Fault longSleepRejection(int longest) {
        return Fault.rejection(
                "sleep", "the wait exceeds " + longest + " milliseconds (BT_IO_TIMEOUT_MS); hand long work to task()");
    }

    @Builtin(
            name = "pause",
            inRequest = InRequest.REJECTED,
            rejection = "there is no terminal; read the visitor's input from web.get or web.post",
            doc = "Prints the prompt, if there is one, and waits for a line of standard input, which it discards.")
    public static void pause(Run run, @Nullable Object prompt) {
        if (prompt != null) {
            run.output().print(prompt);
        }
        run.output().flush();
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            int read;
            do {
                read = System.in.read();
            } while (read != '\n' && read >= 0);
        } catch (IOException e) {
            throw new Fault("pause() cannot read standard input: " + e.getMessage(), e);
        }
    }
}
