package dev.bt.internal.lib.jobs;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.bt.internal.lib.json.JsonReader;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.text.LogText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the table holds of a job, as two lines of JSON: this record, and the data. Every later release must go on reading
 * every earlier format.
 *
 * @param file its path from the site's root
 * @param data see {@link JobData}
 * @param attempts how many failures end it
 * @param timeoutMillis 0 for no limit
 * @param interruptions the runs that were cut short by their node's end, which use up no attempt
 */
record StoredJob(
        String file,
        String data,
        long attempts,
        long retryMillis,
        long timeoutMillis,
        long failures,
        long interruptions,
        @Nullable String error) {
    private static final Long FORMAT = 1L;
    private static final int GROWTH = 4;
    private static final long LONGEST_PAUSE_MILLIS = Duration.ofHours(1).toMillis();
    private static final int LONGEST_ERROR = 2000;

    /** Null for what a later release has written, which this one must leave alone. */
    static @Nullable StoredJob read(String text) {
        int lineEnd = text.indexOf('\n');
        if (lineEnd > 0
                && JsonReader.parseOwn(text.substring(0, lineEnd)) instanceof BtObject head
                && FORMAT.equals(head.get("format"))
                && head.get("file") instanceof String file
                && head.get("attempts") instanceof Long attempts
                && head.get("retry_ms") instanceof Long retryMillis
                && head.get("timeout_ms") instanceof Long timeoutMillis
                && head.get("failures") instanceof Long failures
                && head.get("interruptions") instanceof Long interruptions) {
            return new StoredJob(
                    file,
                    text.substring(lineEnd + 1),
                    attempts,
                    retryMillis,
                    timeoutMillis,
                    failures,
                    interruptions,
                    head.get("error") instanceof String error ? error : null);
        }
        return null;
    }

    String text() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JobData.JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeStringField("file", file);
            json.writeNumberField("attempts", attempts);
            json.writeNumberField("retry_ms", retryMillis);
            json.writeNumberField("timeout_ms", timeoutMillis);
            json.writeNumberField("failures", failures);
            json.writeNumberField("interruptions", interruptions);
            json.writeStringField("error", error);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n" + data;
    }

    /** How many runs have ended without success. */
    long runs() {
        return failures + interruptions;
    }

    StoredJob failed(String why) {
        return new StoredJob(
                file,
                data,
                attempts,
                retryMillis,
                timeoutMillis,
                failures + 1,
                interruptions,
                LogText.clipped(why, LONGEST_ERROR));
    }

    StoredJob interrupted() {
        return new StoredJob(file, data, attempts, retryMillis, timeoutMillis, failures, interruptions + 1, error);
    }

    StoredJob anew() {
        return new StoredJob(file, data, attempts, retryMillis, timeoutMillis, 0, 0, null);
    }

    /** The pause after its last failure. */
    long pauseMillis() {
        return (long) Math.min(retryMillis * Math.pow(GROWTH, (double) failures - 1), (double)
                Math.max(retryMillis, LONGEST_PAUSE_MILLIS));
    }
}
