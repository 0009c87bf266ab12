package dev.bt.lib.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.lib.bytes.Octets;
import dev.bt.lib.client.Call;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Limits;
import dev.bt.runtime.settings.Setting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.UUID;
import org.apache.hc.client5.http.entity.mime.HttpMultipartMode;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;

/** Bodies on their way to and from the HTTP library. */
final class Entities {
    private static final int PIECE = 8192;

    private Entities() {}

    /** @param body one that has been settled */
    static HttpEntity of(Body body) {
        if (body instanceof Body.Raw raw) {
            return new ByteArrayEntity(raw.content(), null);
        }
        // The legacy mode is the one that writes parts as browsers do.
        MultipartEntityBuilder form = MultipartEntityBuilder.create()
                .setMode(HttpMultipartMode.LEGACY)
                .setCharset(UTF_8)
                .setBoundary(UUID.randomUUID().toString());
        for (Body.Part part : ((Body.Multipart) body).parts()) {
            if (part instanceof Body.Attachment file) {
                form.addBinaryBody(
                        file.name(), file.path().toFile(), ContentType.parseLenient(file.type()), file.fileName());
            } else if (part instanceof Body.Field field) {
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
        int pieceSize = announced > 0 && announced < PIECE ? (int) announced : PIECE;
        ByteArrayOutputStream content = new ByteArrayOutputStream(pieceSize);
        byte[] piece = new byte[pieceSize];
        // Not closed: that would read on after a failure, and its end gives the connection back anyway.
        InputStream input = entity.getContent();
        for (int count = input.read(piece); count >= 0; count = input.read(piece)) {
            checkSize((long) content.size() + count, call);
            content.write(piece, 0, count);
        }
        return content.toByteArray();
    }

    private static void checkSize(long bytes, Call call) {
        int limit = call.run().settings().number(Setting.HTTP_BODY_LIMIT);
        if (bytes > limit) {
            throw Fault.limit("An HTTP response exceeds the limit of " + limit + " bytes (BT_HTTP_BODY_LIMIT)");
        }
        Limits.checkBytes(bytes, call.run());
    }

    static Charset charsetOf(@Nullable String contentType) {
        try {
            return ContentType.getCharset(ContentType.parseLenient(contentType), UTF_8);
        } catch (IllegalArgumentException malformedName) {
            return UTF_8;
        }
    }
}
