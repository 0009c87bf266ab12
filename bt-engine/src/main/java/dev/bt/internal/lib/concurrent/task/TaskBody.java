package dev.bt.internal.lib.concurrent.task;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.lib.concurrent.copy.CodeCopier;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.work.BackgroundRuns;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** A function call, copied into a run of its own and ready to be made on another thread. */
final class TaskBody {
    /** Keeps a task's output in one piece until it ends, unless that would take much memory. */
    private static final class HeldOutput extends ByteArrayOutputStream {
        private static final int MOST_BYTES = 1 << 20;

        private final PrintStream console;

        HeldOutput(PrintStream console) {
            this.console = console;
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (count > MOST_BYTES) {
                passOn();
            }
        }

        void passOn() {
            if (count > 0) {
                console.write(buf, 0, count);
                console.flush();
                reset();
            }
        }
    }

    final Run run;

    private final HeldOutput output;
    private final ScriptFn function;
    private final Object[] args;

    TaskBody(Run creator, ScriptFn function, Object[] args) {
        this.output = new HeldOutput(creator.platform().console());
        this.run = BackgroundRuns.create(creator.platform(), creator.project(), output);
        this.args = Copier.arguments(args);
        this.function = CodeCopier.move(function, run);
    }

    WorkResult perform() {
        try (run) {
            return WorkResult.of(run, () -> function.call(run, args));
        } finally {
            output.passOn();
        }
    }
}
