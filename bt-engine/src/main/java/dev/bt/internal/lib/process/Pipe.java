package dev.bt.internal.lib.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** One output stream of a child, drained into a bounded buffer so that the child never waits for the script. */
final class Pipe {
    private static final long SLICE_MILLIS = 50;

    private final int limit;
    private byte[] buffer = new byte[0];
    private int start;
    private int end;
    private long total;
    private boolean isClosed;
    private boolean hasOverflowed;
    private boolean hasReportedEnd;

    Pipe(int limit) {
        this.limit = limit;
    }

    /** Runs on a thread of its own until the stream ends. */
    void drain(InputStream stream) {
        byte[] piece = new byte[8192];
        try (stream) {
            for (int count = stream.read(piece); count >= 0; count = stream.read(piece)) {
                add(piece, count);
            }
        } catch (IOException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A child's output ended abruptly", e);
        } finally {
            markClosed();
        }
    }

    private synchronized void add(byte[] piece, int count) {
        total += count;
        hasOverflowed |= (long) end - start + count > limit;
        if (!hasOverflowed) {
            if (end + count > buffer.length) {
                byte[] roomy = new byte[(int) Math.min(limit, 2L * (end - start + count))];
                System.arraycopy(buffer, start, roomy, 0, end - start);
                buffer = roomy;
                end -= start;
                start = 0;
            }
            System.arraycopy(piece, 0, buffer, end, count);
            end += count;
        }
        notifyAll();
    }

    private synchronized void markClosed() {
        isClosed = true;
        notifyAll();
    }

    /** Waits briefly for more output, and tells whether the stream has ended. */
    synchronized boolean awaitEnd(Run run) {
        Limits.checkString(total);
        if (hasOverflowed) {
            throw Fault.limit(
                    "A program's output may hold at most " + limit + " bytes; read more in pieces with child()");
        }
        if (!isClosed) {
            await(SLICE_MILLIS, run);
        }
        return isClosed;
    }

    synchronized String takeAll() {
        return take(end);
    }

    /** The next whole characters or lines, or null if none come in time. */
    synchronized @Nullable String read(boolean wholeLines, Run run) {
        int chunk = run.settings().number(ProcessSettings.PROCESS_PIPE_READ_CHUNK);
        Deadline patience = Deadline.after(run.settings().number(ProcessSettings.PROCESS_PIPE_TIMEOUT_MS));
        while (true) {
            if (hasOverflowed) {
                throw Fault.limit("A child's unread output exceeds the pipe limit of " + limit
                        + " bytes (BT_PROCESS_PIPE_LIMIT)");
            }
            int cut = wholeLines ? endOfLines(chunk) : endOfCharacters(chunk);
            if (cut > start) {
                return take(cut);
            }
            if (isClosed) {
                boolean isFirstOfNothing = total == 0 && !hasReportedEnd;
                hasReportedEnd = true;
                return isFirstOfNothing ? "" : null;
            }
            long left = patience.remainingMillis();
            if (left == 0) {
                return null;
            }
            await(Math.min(left, SLICE_MILLIS), run);
        }
    }

    private int endOfCharacters(int chunk) {
        int cut = start + Math.min(chunk, end - start);
        if (cut == end && isClosed) {
            return end;
        }
        int whole = Octets.endOfCharacters(buffer, start, cut);
        // A chunk may be smaller than one character.
        return whole == start && cut < end ? endOfCharacters(chunk + 1) : whole;
    }

    private int endOfLines(int chunk) {
        int cut = start;
        for (int i = start; i < end && (cut == start || i - start < chunk); i++) {
            cut = buffer[i] == '\n' ? i + 1 : cut;
        }
        // A line that would soon overflow the buffer is better handed over in parts.
        return cut == start && (isClosed || end - start > limit / 2) ? endOfCharacters(end - start) : cut;
    }

    private String take(int cut) {
        String text = new String(buffer, start, cut - start, UTF_8);
        start = cut;
        return text;
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void await(long millis, Run run) {
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            wait(millis);
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
        run.deadline().checkClock();
    }

    synchronized BtObject state(Settings settings) {
        return new BtObject()
                .put("kind", "stdout")
                .put("available", (long) end - start)
                .put("closed", isClosed)
                .put("overflow", hasOverflowed)
                .put("total_read", total)
                .put("limit", (long) limit)
                .put("read_chunk", settings.value(ProcessSettings.PROCESS_PIPE_READ_CHUNK))
                .put("timeout_ms", settings.value(ProcessSettings.PROCESS_PIPE_TIMEOUT_MS));
    }
}
