package dev.bt.servlet.internal.answer;

import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.spi.text.Percent;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a file the content of an answer, with ranges and conditional requests. */
public final class SentFile {
    private static final String UNKNOWN_TYPE = "application/octet-stream";
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final Pattern INLINE = Pattern.compile("(text|image|audio|video)/|application/(json|javascript)");
    private static final Pattern UNQUOTABLE = Pattern.compile("[^ -~]|[\"\\\\]");

    private final Answer answer;
    private final Snapshot request;
    private final long size;
    private final long modifiedSecond;
    private final String tag;

    private SentFile(Answer answer, Snapshot request, BasicFileAttributes file) {
        this.answer = answer;
        this.request = request;
        this.size = file.size();
        this.modifiedSecond = file.lastModifiedTime().to(TimeUnit.SECONDS);
        String stamp = Long.toHexString(file.lastModifiedTime().to(TimeUnit.MICROSECONDS));
        answer.setIfAbsent("ETag", '"' + stamp + '-' + Long.toHexString(size) + '"');
        this.tag = Objects.requireNonNull(answer.header("ETag"));
    }

    /**
     * Gives the answer the file's headers and the part of it that the request calls for.
     *
     * @param knownType the media type that the container has for the file's name
     * @throws Refusal if there is no such file
     */
    public static void attach(Answer answer, Path file, @Nullable String knownType, Snapshot request, Buffers buffers)
            throws IOException {
        if (!Files.isRegularFile(file)) {
            throw Refusal.notFound();
        }
        SentFile sent = new SentFile(answer, request, Files.readAttributes(file, BasicFileAttributes.class));
        String type = knownType == null
                ? UNKNOWN_TYPE
                : knownType.startsWith("text/") ? knownType + "; charset=utf-8" : knownType;
        answer.setIfAbsent("Last-Modified", HTTP_DATE.format(Instant.ofEpochSecond(sent.modifiedSecond)));
        answer.setIfAbsent("Accept-Ranges", "bytes");
        answer.setIfAbsent("Content-Disposition", disposition(String.valueOf(file.getFileName()), type));
        boolean isPlainSuccess = (answer.status() == 0 && request.failure == null) || answer.status() == 200;
        ByteRange part = isPlainSuccess ? sent.negotiate() : new ByteRange(0, sent.size);
        answer.setContent(
                part == null
                        ? Content.of("")
                        : Content.of(FileChannel.open(file), part.start(), part.length(), buffers),
                type);
    }

    private static String disposition(String name, String type) {
        if (INLINE.matcher(type).lookingAt()) {
            return "inline";
        }
        String plain = UNQUOTABLE.matcher(name).replaceAll("_");
        String disposition = "attachment; filename=\"" + plain + '"';
        return plain.equals(name) ? disposition : disposition + "; filename*=UTF-8''" + Percent.COMPONENT.encode(name);
    }

    /** Sets the status that the request's conditions and range call for, and gives the part to send, if any. */
    private @Nullable ByteRange negotiate() {
        int unmet = unmetCondition();
        if (unmet != 0) {
            answer.setStatus(unmet);
            return null;
        }
        String asked = request.method.equals("GET") ? request.header("Range") : null;
        ByteRange range =
                asked != null && isSameVersion(request.header("If-Range")) ? ByteRange.parse(asked, size) : null;
        if (range == null) {
            return new ByteRange(0, size);
        }
        boolean isSatisfiable = range.length() > 0;
        String span = isSatisfiable ? range.start() + "-" + (range.start() + range.length() - 1) : "*";
        answer.setStatus(isSatisfiable ? 206 : 416);
        answer.set(new Header("Content-Range", "bytes " + span + "/" + size));
        return isSatisfiable ? range : null;
    }

    /** 412, 304, or 0 if all conditions hold. */
    private int unmetCondition() {
        String required = request.header("If-Match");
        if (required != null
                ? !lists(required, false)
                : modifiedSecond > second(request.header("If-Unmodified-Since"), Long.MAX_VALUE)) {
            return 412;
        }
        boolean onlyReads = request.method.equals("GET") || request.method.equals("HEAD");
        String cached = request.header("If-None-Match");
        if (cached != null) {
            return !lists(cached, true) ? 0 : onlyReads ? 304 : 412;
        }
        return onlyReads && modifiedSecond <= second(request.header("If-Modified-Since"), Long.MIN_VALUE) ? 304 : 0;
    }

    private boolean isSameVersion(@Nullable String validator) {
        return validator == null || validator.equals(tag) || second(validator, Long.MIN_VALUE) == modifiedSecond;
    }

    private boolean lists(String tags, boolean weakly) {
        return Arrays.stream(tags.split(","))
                .map(String::strip)
                .anyMatch(listed -> listed.equals("*") || listed.equals(tag) || (weakly && listed.equals("W/" + tag)));
    }

    private static long second(@Nullable String date, long otherwise) {
        try {
            return date == null
                    ? otherwise
                    : ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toEpochSecond();
        } catch (DateTimeParseException e) {
            return otherwise;
        }
    }
}
