package dev.bt.internal.lib.regex;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.internal.exec.strings.StringMemo;
import dev.bt.spi.Deadline;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.joni.Matcher;
import org.joni.Option;
import org.jspecify.annotations.Nullable;

/**
 * What the searches of one run share: matchers, the forms of long texts, and the link by which its deadline stops Joni.
 */
final class Searches implements Runnable, AutoCloseable {
    private static final int MOST_TEXTS = 8;
    private static final int MOST_FORMS = 4;
    private static final int READERS = 32;

    private final JdkEngine.@Nullable Reader[] readers = new JdkEngine.Reader[READERS];
    private @Nullable StringMemo<Map<Symbols, byte[]>> forms;
    private @Nullable Deadline watched;
    private Deadline.@Nullable Registration registration;
    private volatile @Nullable Matcher running;

    static Searches current() {
        Run run = currentRun();
        return run == null ? new Searches() : run.resources().local(Searches.class, owner -> new Searches());
    }

    static Deadline deadline() {
        Run run = currentRun();
        return run == null ? Deadline.none() : run.deadline();
    }

    private static @Nullable Run currentRun() {
        return Thread.currentThread() instanceof ScriptThread thread ? thread.running() : null;
    }

    /** What a long text has been written as. */
    Map<Symbols, byte[]> formsOf(String text) {
        if (forms == null) {
            forms = new StringMemo<>(MOST_TEXTS);
        }
        Map<Symbols, byte[]> known = forms.get(text);
        return known != null && known.size() <= MOST_FORMS ? known : forms.put(text, new HashMap<>());
    }

    JdkEngine.Reader readerFor(Pattern pattern) {
        int slot = pattern.hashCode() & (READERS - 1);
        JdkEngine.Reader reader = readers[slot];
        if (reader == null || reader.matcher.pattern() != pattern) {
            reader = new JdkEngine.Reader(pattern);
            readers[slot] = reader;
        }
        return reader;
    }

    /** The length of the match that starts at an offset, or less than 0. */
    int match(Matcher matcher, int at, int end) {
        Deadline deadline = deadline();
        if (deadline != watched) {
            close();
            watched = deadline;
            registration = deadline.onCancel(this);
        }
        // A cancellation either comes before the check below, or finds the matcher here.
        running = matcher;
        try {
            deadline.check();
            int length = matcher.match(at, end, Option.NONE);
            deadline.check();
            return length;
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
