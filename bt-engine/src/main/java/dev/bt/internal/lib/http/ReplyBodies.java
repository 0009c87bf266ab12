package dev.bt.internal.lib.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.client.Call;
import dev.bt.spi.text.WebCharsets;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.entity.DeflateInputStream;
import org.apache.hc.client5.http.entity.mime.HttpMultipartMode;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicHeaderValueParser;
import org.apache.hc.core5.http.message.ParserCursor;
import org.jspecify.annotations.Nullable;

/** Bodies on their way to and from the HTTP library. */
final class ReplyBodies {
    static final String ENCODING = "content-encoding";

    private static final int PIECE = 8192;
    private static final Set<String> UNPACKED = Set.of("gzip", "x-gzip", "deflate");

    private ReplyBodies() {}

    /** @param body one that has been settled */
    static HttpEntity of(OutgoingBody body) {
        if (body instanceof OutgoingBody.Raw raw) {
            return new ByteArrayEntity(raw.content(), null);
        }
        // The legacy mode is the one that writes parts as browsers do.
        MultipartEntityBuilder form = MultipartEntityBuilder.create()
                .setMode(HttpMultipartMode.LEGACY)
                .setCharset(UTF_8)
                // A servlet container decodes fields and file names by this label.
                .setContentType(ContentType.MULTIPART_FORM_DATA.withCharset(UTF_8))
                .setBoundary(UUID.randomUUID().toString());
        for (OutgoingBody.Part part : ((OutgoingBody.Multipart) body).parts()) {
            if (part instanceof OutgoingBody.Attachment file) {
                form.addBinaryBody(
                        file.name(), file.path().toFile(), ContentType.parseLenient(file.type()), file.fileName());
            } else if (part instanceof OutgoingBody.Field field) {
                form.addBinaryBody(field.name(), Octets.content(field.content()), ContentType.DEFAULT_BINARY, null);
            }
        }
        return form.build();
    }

    static byte[] read(@Nullable HttpEntity entity, Call call) throws IOException {
        if (entity == null) {
            return new byte[0];
        }
        long announced = entity.getContentLength();
        checkSize(announced, call);
        // Not closed: that would read on after a failure, and its end gives the connection back anyway.
        return readAll(entity.getContent(), announced > 0 && announced < PIECE ? (int) announced : PIECE, call);
    }

    /** Undoes each {@code Content-Encoding} that it can, the last first, and makes the headers describe the result. */
    static byte[] unpack(byte[] content, Map<String, String> headers, Call call) throws IOException {
        for (String codings = headers.get(ENCODING); codings != null; codings = headers.get(ENCODING)) {
            int comma = codings.lastIndexOf(',');
            String coding = codings.substring(comma + 1).strip().toLowerCase(Locale.ROOT);
            if (!UNPACKED.contains(coding)) {
                break;
            }
            call.check();
            InputStream packed = new ByteArrayInputStream(content);
            try (InputStream input =
                    coding.equals("deflate") ? new DeflateInputStream(packed) : new GZIPInputStream(packed, PIECE)) {
                content = readAll(input, PIECE, call);
            } catch (IOException e) {
                throw new IOException("its " + coding + " body is damaged or incomplete", e);
            }
            headers.remove("content-length");
            headers.compute(
                    ENCODING,
                    (name, all) ->
                            comma < 0 ? null : Objects.requireNonNull(all).substring(0, comma));
        }
        return content;
    }

    private static byte[] readAll(InputStream input, int pieceSize, Call call) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream(pieceSize);
        byte[] piece = new byte[pieceSize];
        for (int count = input.read(piece); count >= 0; count = input.read(piece)) {
            checkSize((long) content.size() + count, call);
            content.write(piece, 0, count);
        }
        return content.toByteArray();
    }

    private static void checkSize(long bytes, Call call) {
        int limit = call.run().settings().number(HttpSettings.HTTP_BODY_LIMIT);
        if (bytes > limit) {
            throw Fault.limit("An HTTP response exceeds the limit of " + limit + " bytes (BT_HTTP_BODY_LIMIT)");
        }
        Limits.checkBytes(bytes, call.run().budget());
    }

    static Charset charsetOf(String contentType) {
        NameValuePair label = BasicHeaderValueParser.INSTANCE
                .parseHeaderElement(contentType, new ParserCursor(0, contentType.length()))
                .getParameterByName("charset");
        return label == null || label.getValue() == null
                ? UTF_8
                : Objects.requireNonNullElse(WebCharsets.forLabel(label.getValue()), UTF_8);
    }
}
