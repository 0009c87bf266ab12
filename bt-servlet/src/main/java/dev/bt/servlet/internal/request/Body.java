package dev.bt.servlet.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.Settings;
import dev.bt.spi.text.Percent;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What came after a request's headers. */
public final class Body implements AutoCloseable {
    public static final Body NONE = new Body("", null, null);

    private static final String URL_ENCODED = "application/x-www-form-urlencoded";
    private static final String MULTIPART = "multipart/form-data";

    private final String contentType;
    private final @Nullable Spool spool;
    private @Nullable Form form;
    private @Nullable Refusal refusal;

    private Body(String contentType, @Nullable Spool spool, @Nullable Form form) {
        this.contentType = contentType;
        this.spool = spool;
        this.form = form;
    }

    /** Stands for a body that was not taken in. {@link #parseForm} throws the refusal. */
    public static Body refused(Refusal refusal) {
        Body body = new Body("", null, null);
        body.refusal = refusal;
        return body;
    }

    /** Whether the request has a body at all. */
    public static boolean isAnnounced(HttpServletRequest request, Snapshot snapshot) {
        long length = request.getContentLengthLong();
        if (length >= 0) {
            return length > 0;
        }
        return snapshot.protocol.startsWith("HTTP/1")
                ? request.getHeader("Transfer-Encoding") != null
                : !snapshot.method.equals("GET") && !snapshot.method.equals("HEAD");
    }

    /**
     * The body that was read into {@code spool} or, if the host's code had consumed a form, what the container kept.
     */
    public static Body of(
            Spool spool, HttpServletRequest request, Snapshot snapshot, Buffers buffers, Settings settings) {
        String type = Objects.requireNonNullElse(snapshot.contentType, "");
        if (isForm(type) && (spool.size() == 0 || spool.size() < request.getContentLengthLong())) {
            spool.close();
            return keptByContainer(request, snapshot, buffers, settings);
        }
        return new Body(type, spool, null);
    }

    /** The form as the container parsed it, for a request whose stream is not ours to read. */
    public static Body keptByContainer(
            HttpServletRequest request, Snapshot snapshot, Buffers buffers, Settings settings) {
        String type = Objects.requireNonNullElse(snapshot.contentType, "");
        if (!isForm(type)) {
            return NONE;
        }
        Form form = new Form(buffers, settings);
        try {
            ContainerForm.copyFields(request, snapshot.query, form);
            if (mediaType(type).equals(MULTIPART)) {
                ContainerForm.copyFiles(request, form);
            }
            return new Body(type, null, form);
        } catch (RuntimeException e) {
            form.close();
            throw e;
        }
    }

    private static boolean isForm(String contentType) {
        String type = mediaType(contentType);
        return type.equals(URL_ENCODED) || type.equals(MULTIPART);
    }

    private static String mediaType(String contentType) {
        int end = contentType.indexOf(';');
        return (end < 0 ? contentType : contentType.substring(0, end)).strip().toLowerCase(Locale.ROOT);
    }

    /**
     * Parses a form and saves its files. That can take long, so it is left to the script's worker.
     *
     * @throws Refusal if the form is malformed or passes a limit
     */
    public void parseForm(Buffers buffers, Settings settings) throws IOException {
        if (refusal != null) {
            throw refusal;
        }
        if (spool == null || !isForm(contentType)) {
            return;
        }
        Form parsed = new Form(buffers, settings);
        form = parsed;
        try {
            if (mediaType(contentType).equals(MULTIPART)) {
                Multipart.parse(spool, contentType, parsed);
            } else {
                Percent.decodeForm(spool.bytes(), Multipart.charset(contentType, UTF_8), parsed::addField);
            }
        } catch (Refusal halfRead) {
            // The error page must not take a part of the form for the whole.
            form = null;
            parsed.close();
            throw halfRead;
        }
    }

    public @Nullable Form form() {
        return form;
    }

    public boolean isJson() {
        String type = mediaType(contentType);
        return type.equals("application/json") || type.endsWith("+json");
    }

    /** The raw bytes; none for a multipart body. */
    public byte[] bytes() {
        try {
            return spool == null || mediaType(contentType).equals(MULTIPART) ? new byte[0] : spool.bytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String text() {
        return new String(bytes(), Multipart.charset(contentType, UTF_8));
    }

    @Override
    public void close() {
        if (spool != null) {
            spool.close();
        }
        if (form != null) {
            form.close();
        }
    }
}
