package dev.bt.spi.value;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where in their bytecode the script calls on a stack are. A JVM stack trace has only their lines, and a diagnostic points
 * at a column too.
 */
public final class ScriptCalls {
    /** A failure that knows this of its stack trace. */
    public interface Holder {
        ScriptCalls scriptCalls();
    }

    /** How the name of each class that is compiled from a script begins. They are in no package. */
    public static final String CLASS_PREFIX = "Bt";

    public static final ScriptCalls UNKNOWN = new ScriptCalls(new int[0]);

    /** As many as the JVM puts in a stack trace by default. */
    private static final int MOST_FRAMES = 1024;

    private final int[] indexes;

    private ScriptCalls(int[] indexes) {
        this.indexes = indexes;
    }

    public static ScriptCalls ofThisThread() {
        if (!(Thread.currentThread() instanceof BudgetedThread)) {
            return UNKNOWN;
        }
        return new ScriptCalls(StackWalker.getInstance()
                .walk(frames -> frames.limit(MOST_FRAMES)
                        .filter(frame -> isScriptClass(frame.getClassName()))
                        .mapToInt(StackWalker.StackFrame::getByteCodeIndex)
                        .toArray()));
    }

    public static ScriptCalls of(Throwable failure) {
        return failure instanceof Holder holder ? holder.scriptCalls() : UNKNOWN;
    }

    /** These calls with those of a failure's stack trace on top. */
    public ScriptCalls beneath(Throwable failure) {
        long above = Arrays.stream(failure.getStackTrace())
                .filter(frame -> isScriptClass(frame.getClassName()))
                .count();
        IntStream top = IntStream.range(0, (int) above).map(of(failure)::bytecodeIndex);
        return new ScriptCalls(IntStream.concat(top, IntStream.of(indexes)).toArray());
    }

    public static boolean isScriptClass(String name) {
        return name.startsWith(CLASS_PREFIX) && name.indexOf('.') < 0;
    }

    /** The index in its method of a frame of a script's class, counted from the innermost; -1 if it is unknown. */
    public int bytecodeIndex(int frame) {
        return frame < indexes.length ? indexes[frame] : -1;
    }
}
