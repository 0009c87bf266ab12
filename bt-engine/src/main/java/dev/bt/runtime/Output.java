package dev.bt.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a run prints, as UTF-8. Templates render at the end of the same buffer: a printed one is then already in
 * place, and one that is used as a value is cut out again.
 */
public final class Output {
    private static final int FLUSH_AT = 8192;

    private final @Nullable OutputStream sink;
    private final long limit;
    private final boolean escapesTemplateFiles;
    private byte[] bytes = new byte[256];
    private int size;
    private int[] templateStarts = new int[4];
    private int openTemplates;

    private Output(@Nullable OutputStream sink, long limit, boolean escapesTemplateFiles) {
        this.sink = sink;
        this.limit = limit;
        this.escapesTemplateFiles = escapesTemplateFiles;
    }

    /** Output that is held until it is asked for. */
    public static Output buffered() {
        return new Output(null, Long.MAX_VALUE, false);
    }

    /** The body of a web response, of at most {@code limit} bytes. */
    public static Output response(long limit, boolean escapesTemplateFiles) {
        return new Output(null, limit, escapesTemplateFiles);
    }

    /** Output that goes on to {@code sink} in blocks and at each {@link #flush}. */
    public static Output streaming(OutputStream sink) {
        return new Output(sink, Long.MAX_VALUE, false);
    }

    /** Appends a value as {@code print} shows it. */
    public void print(Object value) {
        insert(value == Nil.EMPTY ? "empty" : value);
        flushIfFull();
    }

    /** Appends the value of a template tag. */
    public void insert(Object value) {
        append(Values.text(value).getBytes(StandardCharsets.UTF_8));
    }

    /** Appends a template's own text. */
    public void write(TemplateText text) {
        append(text.utf8);
    }

    public void beginTemplate() {
        if (openTemplates == templateStarts.length) {
            templateStarts = Arrays.copyOf(templateStarts, openTemplates * 2);
        }
        templateStarts[openTemplates++] = size;
    }

    /** The text of the innermost open template. */
    public Object templateValue() {
        int start = templateStarts[openTemplates - 1];
        return new String(bytes, start, size - start, StandardCharsets.UTF_8);
    }

    /** Ends the innermost template and keeps its text as printed. */
    public void printTemplate() {
        openTemplates--;
        flushIfFull();
    }

    /** Ends all templates but the outer {@code count}, and drops their text. */
    public void dropTemplates(int count) {
        if (openTemplates > count) {
            size = templateStarts[count];
            openTemplates = count;
        }
    }

    public int openTemplates() {
        return openTemplates;
    }

    /** A place in an open template that {@link #rewind} can return to. */
    public long mark() {
        return size;
    }

    public void rewind(long mark) {
        size = (int) mark;
    }

    /** Passes what is printed, unfinished templates apart, to the sink if there is one. */
    public void flush() {
        if (sink == null || openTemplates > 0) {
            return;
        }
        try {
            sink.write(bytes, 0, size);
            sink.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            size = 0;
        }
    }

    /** The buffer itself, valid up to {@link #size}. */
    public byte[] buffer() {
        return bytes;
    }

    public int size() {
        return size;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, StandardCharsets.UTF_8);
    }

    private void flushIfFull() {
        if (size >= FLUSH_AT) {
            flush();
        }
    }

    private void append(byte[] more) {
        if (more.length > bytes.length - size) {
            grow((long) size + more.length);
        }
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
    }

    private void grow(long needed) {
        if (needed > limit) {
            throw Fault.limit("Web response body size of " + needed + " bytes exceeds the " + limit + "-byte limit");
        }
        Limits.checkBytes(needed);
        bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(needed, bytes.length * 2L)));
    }
}
