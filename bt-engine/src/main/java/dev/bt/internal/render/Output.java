package dev.bt.internal.render;

import dev.bt.internal.render.html.HtmlContext;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Encoded;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.RunOutput;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run prints, as UTF-8. Templates render at the end of the same buffer: a printed one is then already in
 * place, and one that is used as a value is cut out again.
 */
public final class Output implements RunOutput {
    public static final long NO_PAGE = -1;

    /** A template that is being rendered. Frames are reused. */
    private static final class Frame {
        int start;

        /** The context to return to. */
        @Nullable
        HtmlContext outer;

        /** The context that its text is written for, or null if its text is plain. */
        @Nullable
        HtmlContext entry;

        /** Markup that a plain template began with. If nothing follows it, the template gives it with its mark. */
        @Nullable
        Markup first;

        int firstEnd;
    }

    private final @Nullable OutputStream sink;
    private final boolean escapesTemplateFiles;
    private final Utf8Buffer buffer;
    private final PageWriter writer;
    private Frame[] frames = new Frame[4];
    private int openTemplates;
    private @Nullable SetAside aside;
    private long pages;

    /** The most that the buffer has held at the end of a template that was then cut out of it. */
    private int sizeWithValues;

    /** How many templates were open when the outermost component began. */
    private int outsideComponent = Integer.MAX_VALUE;

    /** Null while nothing is escaped. */
    private @Nullable HtmlContext context;

    /** The context after the first {@link #pageFollowed} bytes of a response, or null before the first template. */
    private @Nullable HtmlContext pageContext;

    private int pageFollowed;

    /** Where the first JSON document that was printed lies. The end is 0 while there is none. */
    private int jsonStart;

    private int jsonEnd;

    /** The contexts that marks refer to. */
    private final List<HtmlContext> marked = new ArrayList<>();

    /** @param sink where each print goes at once, or null to hold at most {@code limit} bytes */
    public Output(@Nullable OutputStream sink, long limit, boolean escapesTemplateFiles) {
        this.sink = sink;
        this.escapesTemplateFiles = escapesTemplateFiles;
        this.buffer = new Utf8Buffer(limit);
        this.writer = new PageWriter(buffer);
    }

    /** Tells about how many bytes will be printed. */
    public void expect(int bytes) {
        buffer.expect(bytes);
    }

    /** How many bytes the run has needed room for, which a page that is a value does without printing any. */
    public int roomUsed() {
        return Math.max(sizeWithValues, buffer.size());
    }

    /** Appends a value as {@code print} shows it. */
    @Override
    public void print(Object value) {
        int start = buffer.size();
        append(value == Nil.EMPTY ? "empty" : value, true);
        if (!(value instanceof String) && jsonEnd == 0 && openTemplates == 0 && isJson(value)) {
            jsonStart = start;
            jsonEnd = buffer.size();
        }
        passOn();
    }

    /** Whether all that is held is one printed array, object or result of {@code json}, white space apart. */
    @Override
    public boolean isOneJsonDocument() {
        return jsonEnd > 0 && buffer.isBlank(0, jsonStart) && buffer.isBlank(jsonEnd, buffer.size());
    }

    /** Appends the value of a template tag, given as a pair (see {@link Tag}). */
    public void insert(Object ref, long bits) {
        HtmlContext now = context;
        if (ref == Tag.INT && (now == null || now.takesNumbers())) {
            buffer.append(bits);
        } else if (ref instanceof String text && now != null && now.onlyNeedsEntities()) {
            buffer.appendEscaped(text);
        } else {
            append(Tag.box(ref, bits), false);
        }
    }

    /** Goes on as if a long text that begins the open template had been inserted, if that would only copy it. */
    public boolean skipHead(Object value) {
        if (value instanceof Markup.Rendered head) {
            boolean skips =
                    head.exit != null && head.utf8.remaining() >= GrowingText.SHORTEST && head.entry.equals(context);
            if (skips) {
                context = head.exit;
            }
            return skips;
        }
        return (value instanceof String text ? text.length() >= GrowingText.SHORTEST : value instanceof GrowingText)
                && innermost().entry == null;
    }

    private void append(Object value, boolean printed) {
        if (value instanceof Markup.TooLarge text && restore(text)) {
            return;
        }
        HtmlContext now = context;
        if (now == null) {
            appendUnescaped(value);
        } else {
            context = writer.insert(value, printed, now);
        }
    }

    /** Appends a text that lies in a file, if it was written for this place. */
    private boolean restore(Markup.TooLarge text) {
        HtmlContext now = context;
        boolean fits = now == null || (now.equals(text.entry) && text.exit != null);
        if (fits && text.aside != null) {
            text.aside.appendTo(buffer, text.place);
        } else if (!fits || !buffer.restore(text.place)) {
            // Only a tag that has dropped what its include printed finds that still in the output's file.
            return false;
        }
        context = now == null ? null : text.exit;
        return true;
    }

    private void appendUnescaped(Object value) {
        if (value instanceof String text) {
            buffer.append(text);
        } else if (value instanceof Long number) {
            buffer.append(number);
        } else if (value instanceof Markup markup) {
            appendMarkup(markup);
        } else if (value instanceof TemplateText text) {
            text.writeTo(buffer);
        } else if (value instanceof Pieces pieces) {
            for (Object part : pieces.parts()) {
                appendUnescaped(part);
            }
        } else {
            buffer.append(Values.text(value));
        }
    }

    private void appendMarkup(Markup markup) {
        int start = buffer.size();
        if (markup instanceof Markup.Escaped escaped) {
            buffer.appendEscaped(escaped.text);
        } else if (markup instanceof Markup.Rendered rendered) {
            buffer.append(rendered.utf8);
        } else {
            buffer.append(markup.toString());
        }
        if (openTemplates > 0 && innermost().start == start) {
            innermost().first = markup;
            innermost().firstEnd = buffer.size();
        }
    }

    /** Appends a template's own text. */
    public void write(TemplateText text) {
        HtmlContext now = context;
        if (now == null) {
            text.writeTo(buffer);
            passOn();
            return;
        }
        moveTo(text.writeTo(buffer, now));
    }

    /** Whether what is written now is escaped. */
    public boolean isEscaping() {
        return context != null;
    }

    public void beginTemplate(Rendering rendering) {
        boolean escapes = escapes(rendering);
        open(escapes || rendering.isFile() ? entryContext(rendering) : null, escapes);
    }

    /** Whether a template that is about to begin is escaped. */
    private boolean escapes(Rendering rendering) {
        if (!escapesTemplateFiles && openTemplates <= outsideComponent) {
            outsideComponent = rendering.kind() == Rendering.Kind.COMPONENT ? openTemplates : Integer.MAX_VALUE;
        }
        return rendering.escapes(escapesTemplateFiles || openTemplates > outsideComponent);
    }

    /** A number for the outermost open template that no earlier one had, or {@link #NO_PAGE}. */
    public long page() {
        return openTemplates == 0 ? NO_PAGE : pages;
    }

    @Nullable
    HtmlContext context() {
        return context;
    }

    /** Begins a template whose text will follow a value that is not written yet. */
    public void beginTemplateAfter(Rendering rendering, Object preceding) {
        HtmlContext now = context;
        if (now == null || !rendering.continuesIn(now) || !escapes(rendering)) {
            beginTemplate(rendering);
            return;
        }
        int start = buffer.size();
        HtmlContext entry = writer.insert(preceding, rendering.use() == Rendering.Use.PRINTED, now);
        buffer.truncate(start);
        open(entry, true);
    }

    @SuppressWarnings("ReferenceEquality")
    private void open(@Nullable HtmlContext entry, boolean escapes) {
        if (openTemplates == frames.length) {
            frames = Arrays.copyOf(frames, openTemplates * 2);
        }
        if (frames[openTemplates] == null) {
            frames[openTemplates] = new Frame();
        }
        if (openTemplates == 0) {
            pages++;
        }
        Frame frame = frames[openTemplates++];
        frame.start = buffer.size();
        // The rows of a loop find all this as it should be, and a store of a reference has a barrier.
        if (frame.outer != context || frame.entry != entry || frame.first != null) {
            frame.outer = context;
            frame.entry = entry;
            frame.first = null;
        }
        moveTo(escapes ? entry : null);
    }

    @SuppressWarnings("ReferenceEquality") // It only saves a store.
    private void moveTo(@Nullable HtmlContext next) {
        if (context != next) {
            context = next;
        }
    }

    private HtmlContext entryContext(Rendering rendering) {
        HtmlContext now = context;
        if (now != null) {
            return rendering.continuesIn(now) ? now : HtmlContext.TEXT;
        }
        // A console is no page: what one job left open there must not decide how the next one is escaped.
        if (openTemplates > 0 || sink != null || !escapesTemplateFiles || rendering.use() != Rendering.Use.PRINTED) {
            return HtmlContext.TEXT;
        }
        HtmlContext page = pageContext == null ? HtmlContext.TEXT : pageContext;
        while (pageFollowed < buffer.size()) {
            // The script's own prints may have opened or closed a tag since the last template.
            int end = Math.min(buffer.size(), pageFollowed + OutputFile.PIECE);
            page = page.afterMarkup(buffer.text(pageFollowed, end));
            pageContext = page;
            pageFollowed = end;
        }
        return page;
    }

    /** Ends the innermost template, and gives its text instead of printing it. */
    public Object takeTemplate() {
        Frame frame = innermost();
        Object text = aside != null && frame.entry != null && buffer.outgrewValues(frame.start)
                ? new Markup.TooLarge(aside, aside.take(buffer, frame.start), frame.entry, context)
                : templateValue(false);
        if (buffer.size() > sizeWithValues) {
            sizeWithValues = buffer.size();
        }
        dropTemplates(openTemplates - 1);
        return text;
    }

    /** As {@link #printTemplate}, and gives the template's text too. */
    public Object printTemplateAndGive() {
        // Every template file gives its text, which is mostly a whole page that nobody asks for.
        int start = innermost().start;
        Object text = buffer.outgrewValues(start)
                ? new Markup.TooLarge(null, buffer.fileFrom(start), innermost().entry, context)
                : templateValue(openTemplates == 1 && sink == null);
        printTemplate();
        return text;
    }

    /** @param stays whether the text will lie where it is for good */
    private Object templateValue(boolean stays) {
        Frame frame = innermost();
        if (frame.entry != null) {
            return new Markup.Rendered(
                    stays ? buffer.viewFrom(frame.start) : buffer.copyFrom(frame.start), frame.entry, context);
        }
        return frame.first != null && frame.firstEnd == buffer.size() ? frame.first : buffer.textFrom(frame.start);
    }

    /** Ends the innermost template and keeps its text as printed. */
    public void printTemplate() {
        HtmlContext outer = innermost().outer;
        HtmlContext exit = context;
        if (outer != null && (exit == null || !outer.equals(innermost().entry))) {
            // It was not written for the place where it stands.
            print(takeTemplate());
            return;
        }
        openTemplates--;
        if (outer == null) {
            context = null;
        }
        if (openTemplates == 0) {
            marked.clear();
            if (exit != null) {
                pageContext = exit;
                pageFollowed = buffer.size();
            }
            passOn();
        }
    }

    /** Ends all templates but the outer {@code count}, and drops their text. */
    public void dropTemplates(int count) {
        if (openTemplates > count) {
            buffer.truncate(frames[count].start);
            moveTo(frames[count].outer);
            openTemplates = count;
            if (count == 0 && !marked.isEmpty()) {
                marked.clear();
            }
        }
    }

    public int openTemplates() {
        return openTemplates;
    }

    private Frame innermost() {
        return frames[openTemplates - 1];
    }

    /** A place in an open template that {@link #rewind} can return to. */
    public long mark() {
        HtmlContext now = context;
        if (now == null || now.equals(HtmlContext.TEXT)) {
            return buffer.size();
        }
        marked.add(now);
        return ((long) marked.size() << Integer.SIZE) | buffer.size();
    }

    /** Drops what was written since the mark. A mark serves once. */
    public void rewind(long mark) {
        int listed = (int) (mark >>> Integer.SIZE);
        while (listed > 0 && marked.size() >= listed) {
            context = marked.remove(marked.size() - 1);
        }
        if (listed == 0 && context != null) {
            context = HtmlContext.TEXT;
        }
        if ((int) mark != buffer.size()) {
            buffer.truncate((int) mark);
            innermost().first = null;
        }
    }

    /** Flushes the sink, if there is one. It already has all that is printed, unfinished templates apart. */
    @Override
    public void flush() {
        if (sink != null) {
            try {
                sink.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void passOn() {
        if (sink == null || openTemplates > 0) {
            return;
        }
        try {
            sink.write(buffer.array(), 0, buffer.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            buffer.truncate(0);
        }
    }

    @Override
    public void spillTo(FileOpener opener) {
        buffer.spillTo(new OutputFile(opener));
        aside = new SetAside(new OutputFile(opener), buffer.limit());
    }

    @Override
    public boolean isInFile(Object value) {
        return value instanceof Markup.TooLarge text && text.aside != null;
    }

    @Override
    public @Nullable FileChannel file() throws IOException {
        return buffer.wholeFile();
    }

    /** The buffer itself, valid up to {@link #size}. */
    @Override
    public byte[] buffer() {
        return buffer.array();
    }

    @Override
    public int size() {
        return buffer.size();
    }

    @Override
    public String toString() {
        return buffer.textFrom(0);
    }

    /** Whether the value's text is one JSON document, with nothing but white space around it. */
    public static boolean isJson(Object value) {
        if (value instanceof Pieces pieces) {
            boolean hasDocument = false;
            for (Object part : pieces.parts()) {
                if (!hasDocument && isJson(part)) {
                    hasDocument = true;
                } else if (!Values.isString(part) || !part.toString().isBlank()) {
                    return false;
                }
            }
            return hasDocument;
        }
        return value instanceof BtArray
                || value instanceof Fields
                || Encoded.is(value, Encoded.Form.JSON)
                || LibraryValues.hasKeys(value);
    }
}
