package dev.bt.lib.http;

import dev.bt.runtime.BtObject;
import dev.bt.runtime.Bytes;
import dev.bt.runtime.LazyObject;
import dev.bt.runtime.Shape;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code send} gives. A download is never decoded, and a text is never held to the size limit of Bytes. */
final class Response extends LazyObject {
    private static final Shape SHAPE = Shape.of(List.of("status", "body", "headers", "bytes"));

    private final int status;
    private final Map<String, String> headers;
    private final byte[] content;
    private final Charset charset;

    /** @param headers by their names in lower case */
    Response(int status, Map<String, String> headers, byte[] content, Charset charset) {
        super(SHAPE);
        this.status = status;
        this.headers = headers;
        this.content = content;
        this.charset = charset;
    }

    int status() {
        return status;
    }

    @Nullable
    String header(String name) {
        return headers.get(name);
    }

    @Override
    protected Object compute(String key) {
        return switch (key) {
            case "status" -> (long) status;
            case "body" -> text();
            case "headers" -> headerObject();
            default -> new Bytes(content);
        };
    }

    private String text() {
        String text = new String(content, charset);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private BtObject headerObject() {
        BtObject object = new BtObject();
        headers.forEach((name, value) -> object.put(name, value.chars().allMatch(c -> c < 0x80) ? value : ""));
        return object;
    }

    /** A local named {@code bytes} would hide the built-in. */
    @Override
    public boolean isImportedByUse(String key) {
        return !key.equals("bytes");
    }
}
