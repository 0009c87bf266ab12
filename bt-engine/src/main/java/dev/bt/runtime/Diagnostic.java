package dev.bt.runtime;

import dev.bt.runtime.text.LogText;
import dev.bt.syntax.SyntaxError;
import java.util.ArrayList;
import java.util.List;

/**
 * A failure in the terms of the script's author.
 *
 * @param message what went wrong, with no place
 * @param frames the script calls under way, innermost first; a compile error's own place comes before them
 * @param fitForVisitors whether a site's visitors may see the message
 * @param internal whether Java code is to blame, so that the log should have the Java stack trace too
 */
public record Diagnostic(String message, List<CodeMap.Frame> frames, boolean fitForVisitors, boolean internal) {
    private static final int SHOWN_FRAMES = 20;
    private static final int SHOWN_VALUE = 2000;

    public Diagnostic {
        message = LogText.of(message);
    }

    public static Diagnostic of(Throwable failure) {
        List<CodeMap.Frame> frames = new ArrayList<>(CodeMap.frames(failure.getStackTrace()));
        Throwable origin = failure instanceof Fault && failure.getCause() != null ? failure.getCause() : failure;
        if (origin instanceof SyntaxError error) {
            frames.add(0, new CodeMap.Frame(error.source(), new CodeMap.Place(error.at(), List.of()), ""));
            return new Diagnostic(error.reason(), frames, false, false);
        } else if (failure instanceof Thrown thrown) {
            return new Diagnostic("uncaught throw: " + shown(thrown.value()), thrown.frames(), false, false);
        } else if (failure instanceof Fault fault) {
            return new Diagnostic(fault.getMessage() + culprit(fault, frames), frames, fault.isFitForVisitors(), false);
        } else if (failure instanceof StackOverflowError) {
            return new Diagnostic("The call depth limit is exceeded: the stack is full", frames, true, false);
        } else if (failure instanceof OutOfMemoryError) {
            return new Diagnostic("The script ran out of memory", frames, true, false);
        }
        return new Diagnostic("internal error: " + failure, frames, false, true);
    }

    /** The place, message, source line, caret and call stack. */
    public String text() {
        if (frames.isEmpty()) {
            return message;
        }
        CodeMap.Frame top = frames.get(0);
        StringBuilder text = new StringBuilder(
                top.source().describe(top.place().offset(), message).stripTrailing());
        if (frames.size() > 1) {
            for (CodeMap.Frame frame : frames.subList(0, Math.min(SHOWN_FRAMES, frames.size()))) {
                text.append("\n  at ").append(frame);
            }
        }
        return frames.size() > SHOWN_FRAMES ? text + "\n  ..." : text.toString();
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
            return Values.clipped(Values.display(value), SHOWN_VALUE);
        } catch (Fault noText) {
            return "a value of type " + Values.typeName(value);
        }
    }
}
