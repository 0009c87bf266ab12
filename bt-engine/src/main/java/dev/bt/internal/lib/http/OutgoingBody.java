package dev.bt.internal.lib.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Permission;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Project;
import dev.bt.spi.text.HeaderSyntax;
import dev.bt.spi.value.Fault;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of a request. */
sealed interface OutgoingBody {
    /** The body as it will be sent now: checked, and holding no script value. */
    OutgoingBody settled(Run run);

    /** Bytes, with the {@code Content-Type} to send unless the script sets another. */
    @SuppressWarnings("ArrayRecordComponent")
    record Raw(byte[] content, @Nullable String type) implements OutgoingBody {
        @Override
        public OutgoingBody settled(Run run) {
            return this;
        }
    }

    record Json(Object value) implements OutgoingBody {
        @Override
        public OutgoingBody settled(Run run) {
            return new Raw(JsonWriter.compact(value).getBytes(UTF_8), "application/json");
        }
    }

    sealed interface Part {}

    /** A part whose content is a String or Bytes. */
    record Field(String name, Object content) implements Part {}

    record Attachment(String name, Path path, String fileName, String type) implements Part {}

    record Multipart(List<Part> parts) implements OutgoingBody {
        static Multipart of(BtObject fields, Run run) {
            List<Part> parts = new ArrayList<>();
            for (int i = 0; i < fields.size(); i++) {
                Object value = fields.valueAt(i);
                if (value instanceof BtObject file && !option(file, "path", "").isEmpty()) {
                    Path path = run.files().resolve(option(file, "path", ""));
                    String ownName = Objects.toString(path.getFileName(), "");
                    String guess = Objects.requireNonNullElse(
                            URLConnection.guessContentTypeFromName(ownName), "application/octet-stream");
                    parts.add(new Attachment(
                            fields.keyAt(i), path, option(file, "file_name", ownName), option(file, "mime", guess)));
                } else {
                    parts.add(new Field(fields.keyAt(i), Octets.frozen(value)));
                }
            }
            return new Multipart(parts);
        }

        private static String option(BtObject file, String key, String usual) {
            String text = file.textOr(key, "");
            return text.isEmpty() ? usual : text;
        }

        @Override
        public OutgoingBody settled(Run run) {
            for (Part part : parts) {
                if (part instanceof Attachment file) {
                    run.platform().permissions().require(Permission.FS);
                    Path path = run.files().checked(file.path(), Project.Access.READ);
                    if (file.type().indexOf('/') <= 0 || !HeaderSyntax.isValue(file.type())) {
                        throw new Fault("the mime of the part '" + file.name() + "' is not a media type");
                    }
                    if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
                        throw Thrown.outside(
                                HttpCall.KIND,
                                "cannot read the file '" + run.project().relative(path) + "'",
                                null);
                    }
                }
            }
            return this;
        }
    }
}
