package dev.bt.internal.exec.trace;

import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.value.OperandFault;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Fault;
import java.util.ArrayList;
import java.util.List;

/** Puts a failure in the terms of the script's author. */
public final class Diagnostics {
    private static final int SHOWN_VALUE = 2000;

    private Diagnostics() {}

    public static Diagnostic of(Throwable failure) {
        List<CodeMap.Frame> frames = new ArrayList<>(CodeMap.frames(failure));
        Throwable origin = failure instanceof Fault && failure.getCause() != null ? failure.getCause() : failure;
        if (origin instanceof SyntaxError error) {
            frames.add(0, new CodeMap.Frame(error.source(), new CodeMap.Place(error.at(), List.of()), ""));
            return new Diagnostic(error.reason(), frames, false, false);
        } else if (failure instanceof Thrown thrown) {
            return new Diagnostic(
                    "uncaught throw: " + shown(thrown.value()), framesOf(thrown), false, thrown.getCause() != null);
        } else if (failure instanceof Fault fault) {
            return new Diagnostic(fault.getMessage() + culprit(fault, frames), frames, fault.isFitForVisitors(), false);
        } else if (failure instanceof StackOverflowError) {
            return new Diagnostic("The call depth limit is exceeded: the stack is full", frames, true, false);
        } else if (failure instanceof OutOfMemoryError) {
            return new Diagnostic("The script ran out of memory", frames, true, false);
        }
        return new Diagnostic("internal error: " + failure, frames, false, true);
    }

    private static String culprit(Fault fault, List<CodeMap.Frame> frames) {
        if (!(fault instanceof OperandFault blame) || frames.isEmpty()) {
            return "";
        }
        List<String> names = frames.get(0).place().operands();
        String name = blame.operand < names.size() ? names.get(blame.operand) : "";
        return name.isEmpty() ? "" : " ('" + name + "' is " + blame.typeName + ")";
    }

    private static String shown(Object value) {
        try {
            return LogText.clipped(Values.display(value), SHOWN_VALUE);
        } catch (Fault noText) {
            return "a value of type " + Values.typeName(value);
        }
    }

    /** Where the value was first thrown, and then the calls that were under way at this throw. */
    private static List<CodeMap.Frame> framesOf(Thrown thrown) {
        Thrown first = thrown.first();
        List<CodeMap.Frame> own =
                thrown.place() instanceof CodeMap.Frame place ? List.of(place) : CodeMap.frames(thrown);
        if (first == null) {
            return own;
        }
        List<CodeMap.Frame> frames = new ArrayList<>(framesOf(first));
        for (int i = own.size() - 1; i >= 0 && !frames.isEmpty(); i--) {
            if (!own.get(i).equals(frames.get(frames.size() - 1))) {
                break;
            }
            frames.remove(frames.size() - 1);
        }
        frames.addAll(own);
        return frames;
    }
}
