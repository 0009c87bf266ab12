package dev.bt.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body that the options of a {@link Browser}'s request ask for, and its media type. */
record RequestContent(@Nullable String type, BodyPublisher publisher) {
    static RequestContent of(ScriptObject options) {
        boolean isForm = options.has("form") || options.has("files");
        if (Stream.of(isForm, options.has("json"), options.has("body"))
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new Fault("a request has one body: give json, body or a form");
        } else if (options.has("json")) {
            return new RequestContent(
                    "application/json", BodyPublishers.ofString(ScriptValues.json(options.getOrEmpty("json"))));
        } else if (options.has("files")) {
            return multipart(objectIn(options, "form"), objectIn(options, "files"));
        } else if (isForm) {
            StringJoiner form = new StringJoiner("&");
            eachField(
                    "",
                    objectIn(options, "form"),
                    (name, text) -> form.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(text, UTF_8)));
            return new RequestContent("application/x-www-form-urlencoded", BodyPublishers.ofString(form.toString()));
        }
        return new RequestContent(
                null,
                options.has("body")
                        ? BodyPublishers.ofByteArray(bytesOf(options.getOrEmpty("body")))
                        : BodyPublishers.noBody());
    }

    /** An option that is an object, and is empty if it is left out. */
    static ScriptObject objectIn(ScriptObject options, String key) {
        Object value = options.get(key);
        return value == null ? ScriptValues.newObject() : asObject(value, key);
    }

    private static ScriptObject asObject(Object value, String what) {
        if (value instanceof ScriptObject object) {
            return object;
        }
        throw new Fault("a request's " + what + " must be an object, found " + ScriptValues.typeName(value));
    }

    /** Names the fields so that {@code web.form} puts the value together again. */
    private static void eachField(String name, Object value, BiConsumer<String, String> fields) {
        if (value instanceof ScriptObject object) {
            for (int i = 0; i < object.size(); i++) {
                eachField(
                        name.isEmpty() ? object.keyAt(i) : name + "[" + object.keyAt(i) + "]",
                        object.valueAt(i),
                        fields);
            }
        } else if (value instanceof ScriptArray array) {
            for (int i = 0; i < array.size(); i++) {
                Object element = array.get(i);
                eachField(
                        element instanceof ScriptObject || element instanceof ScriptArray ? name + "[" + i + "]" : name,
                        element,
                        fields);
            }
        } else if (!(value instanceof Nil)) {
            fields.accept(name, ScriptValues.text(value));
        }
    }

    private static RequestContent multipart(ScriptObject form, ScriptObject files) {
        String boundary = UUID.randomUUID().toString();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        BiConsumer<String, Object> part = (description, content) -> {
            body.writeBytes(
                    bytesOf("--" + boundary + "\r\nContent-Disposition: form-data; name=" + description + "\r\n\r\n"));
            body.writeBytes(bytesOf(content));
            body.writeBytes(bytesOf("\r\n"));
        };
        eachField("", form, (name, text) -> part.accept(quoted(name), text));
        for (int i = 0; i < files.size(); i++) {
            Object given = files.valueAt(i);
            for (Object each : given instanceof ScriptArray several ? several.toArray() : new Object[] {given}) {
                ScriptObject file = asObject(each, "file");
                if (!file.has("content")) {
                    throw new Fault("the file '" + files.keyAt(i) + "' needs a content");
                }
                part.accept(
                        quoted(files.keyAt(i)) + "; filename=" + quoted(file.textOr("filename", "file"))
                                + "\r\nContent-Type: " + file.textOr("type", "application/octet-stream"),
                        file.getOrEmpty("content"));
            }
        }
        body.writeBytes(bytesOf("--" + boundary + "--\r\n"));
        return new RequestContent(
                "multipart/form-data; boundary=" + boundary, BodyPublishers.ofByteArray(body.toByteArray()));
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A") + '"';
    }

    private static byte[] bytesOf(Object value) {
        byte[] bytes = ScriptValues.bytesIn(value);
        return bytes != null ? bytes : ScriptValues.text(value).getBytes(UTF_8);
    }
}
