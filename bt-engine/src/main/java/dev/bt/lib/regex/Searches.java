package dev.bt.lib.regex;

import dev.bt.lib.text.StringMemo;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Run;
import dev.bt.runtime.ScriptThread;
import java.nio.charset.StandardCharsets;
import org.joni.Matcher;
import org.joni.Option;
import org.jspecify.annotations.Nullable;

/** What the searches of one run share: the UTF-8 of long texts, and the link by which its deadline stops a match. */
final class Searches implements Runnable, AutoCloseable {
    private static final int SHORT = 256;
    private static final int MOST_TEXTS = 16;

    private final @Nullable Run run;
    private @Nullable StringMemo<byte[]> encoded;
    private @Nullable Deadline watched;
    private Deadline.@Nullable Registration registration;
    private volatile @Nullable Matcher running;

    private Searches(@Nullable Run run) {
        this.run = run;
    }

    static Searches current() {
        Run run = Thread.currentThread() instanceof ScriptThread thread ? thread.running() : null;
        return run == null ? new Searches(null) : run.local(Searches.class, Searches::new);
    }

    byte[] utf8(String text) {
        if (text.length() <= SHORT) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        if (encoded == null) {
            encoded = new StringMemo<>(MOST_TEXTS);
        }
        byte[] bytes = encoded.get(text);
        return bytes != null ? bytes : encoded.put(text, text.getBytes(StandardCharsets.UTF_8));
    }

    boolean search(Matcher matcher, int from, int to) {
        if (run == null) {
            return matcher.search(from, to, Option.NONE) >= 0;
        }
        Deadline deadline = run.deadline();
        if (deadline != watched) {
            close();
            watched = deadline;
            registration = deadline.onCancel(this);
        }
        // A cancellation either comes before the check below, or finds the matcher here.
        running = matcher;
        try {
            deadline.check();
            int found = matcher.search(from, to, Option.NONE);
            deadline.check();
            return found >= 0;
        } finally {
            running = null;
        }
    }

    /** Stops the match that is under way. */
    @Override
    public void run() {
        Matcher matcher = running;
        if (matcher != null) {
            matcher.interrupt();
        }
    }

    @Override
    public void close() {
        if (registration != null) {
            registration.close();
        }
    }
}
