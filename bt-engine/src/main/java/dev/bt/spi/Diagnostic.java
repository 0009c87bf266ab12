package dev.bt.spi;

import dev.bt.spi.text.LogText;
import dev.bt.spi.value.ScriptFrame;
import java.util.List;

/**
 * A failure in the terms of the script's author.
 *
 * @param message what went wrong, with no place
 * @param frames the script calls under way, innermost first; a compile error's own place comes before them
 * @param fitForVisitors whether a site's visitors may see the message
 * @param internal whether Java code is to blame, so that the log should have the Java stack trace too
 */
public record Diagnostic(String message, List<? extends ScriptFrame> frames, boolean fitForVisitors, boolean internal) {
    private static final int SHOWN_FRAMES = 20;

    public Diagnostic {
        message = LogText.of(message);
    }

    /** The place, message, source line, caret and call stack. */
    public String text() {
        if (frames.isEmpty()) {
            return message;
        }
        ScriptFrame top = frames.get(0);
        StringBuilder text = new StringBuilder(top.describe(message).stripTrailing());
        if (frames.size() > 1) {
            for (ScriptFrame frame : frames.subList(0, Math.min(SHOWN_FRAMES, frames.size()))) {
                text.append("\n  at ").append(frame);
            }
        }
        return frames.size() > SHOWN_FRAMES ? text + "\n  ..." : text.toString();
    }
}
