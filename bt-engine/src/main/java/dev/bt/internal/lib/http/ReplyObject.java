package dev.bt.internal.lib.http;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.LazyObject;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.WebCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code send} gives. A download is never decoded, and a text is never held to the size limit of Bytes. */
final class ReplyObject extends LazyObject {
    private static final Shape SHAPE = Shape.of(List.of("status", "body", "headers", "bytes"));

    /** Other words in a {@code Content-Encoding}, such as a misplaced charset, are ignored, as in a browser. */
    private static final Pattern PACKED = Pattern.compile("(?i)\\b(br|zstd|compress|gzip|deflate)\\b");

    private final int status;
    private final Map<String, String> headers;
    private final byte[] content;
    private final List<String> cookies;

    /** @param headers by their names in lower case */
    ReplyObject(int status, Map<String, String> headers, List<String> cookies, byte[] content) {
        super(SHAPE);
        this.status = status;
        this.headers = headers;
        this.content = content;
        this.cookies = cookies;
    }

    int status() {
        return status;
    }

    /** Each {@code Set-Cookie} header. Once joined, they could not be told from the commas in their dates. */
    List<String> cookies() {
        return cookies;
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
        String coding = headers.getOrDefault(ReplyBodies.ENCODING, "");
        if (content.length > 0 && PACKED.matcher(coding).find()) {
            throw Thrown.outside(
                    HttpCall.KIND,
                    "the body is still packed as '" + coding
                            + "', so only its bytes can be read; ask for gzip, and for no range",
                    null);
        }
        return WebCharsets.decode(content, ReplyBodies.charsetOf(headers.getOrDefault("content-type", "")));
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
