package dev.bt.internal.lib.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Permission;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.fs.Fs;
import dev.bt.internal.lib.path.PathValue;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.net.URLConnection;
import java.util.regex.Pattern;

/** A file that goes with a message. */
record Attachment(String name, String type, Bytes content) {
    private static final String BINARY = "application/octet-stream";

    /** Composite types cannot be sent in Base64. */
    private static final Pattern SIMPLE_TYPE = Pattern.compile(
            "(?i)(?!multipart/|message/)[\\w.+-]+/[\\w.+-]+(?:; ?[\\w-]+=(?:[\\w.+-]+|\"[\\w .+-]*\")){0,8}");

    /** Reads a path, an {@code fs} value, an upload, {@code {name, content, type}} or {@code {name, path, type}}. */
    static Attachment of(Object given, Run run) {
        BtObject options = given instanceof BtObject object ? object : new BtObject().put("path", given);
        Object content = options.getOrEmpty("content");
        // In an upload, "name" is that of the form's field.
        String name = options.textOr("filename", options.textOr("name", ""));
        if (content instanceof Nil) {
            Fs file = fileIn(options, run);
            run.platform().permissions().require(Permission.FS);
            content = file.bytes(run, 0, Long.MAX_VALUE);
            name = name.isEmpty() ? file.basename() : name;
        } else if (name.isEmpty()) {
            throw new Fault("an attachment with 'content' needs a 'name'");
        }
        Letter.header("attachments", name);
        String type = Letter.header("attachments", options.textOr("type", ""));
        if (!SIMPLE_TYPE.matcher(type).matches()) {
            String guessed = URLConnection.guessContentTypeFromName(name);
            type = guessed != null && SIMPLE_TYPE.matcher(guessed).matches() ? guessed : BINARY;
        }
        if (content instanceof Bytes bytes) {
            return new Attachment(name, type, bytes);
        }
        String textType = type.startsWith("text/") && !type.contains("charset=") ? type + "; charset=UTF-8" : type;
        return new Attachment(name, textType, new Bytes(Values.text(content).getBytes(UTF_8)));
    }

    private static Fs fileIn(BtObject options, Run run) {
        Object place = options.has("file") ? options.getOrEmpty("file") : options.getOrEmpty("path");
        if (place instanceof Fs file) {
            return file;
        } else if (Values.isString(place) || place instanceof PathValue) {
            return Fs.of(run, Values.text(place));
        }
        throw new Fault("an attachment must be a path, an upload, {name, path} or {name, content}");
    }

    BtObject toObject() {
        return new BtObject().put("name", name).put("type", type).put("content", content);
    }
}
