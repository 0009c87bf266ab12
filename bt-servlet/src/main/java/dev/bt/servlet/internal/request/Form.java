package dev.bt.servlet.internal.request;

import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields and files of a form. Closing it deletes the files that are still where it put them. */
public final class Form implements AutoCloseable {
    private static final int MOST_FIELDS = 1000;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final Pattern EXTENSION = Pattern.compile("\\.[A-Za-z0-9_-]{1,32}$");

    /** Writes a part's bytes. */
    interface Content {
        long writeTo(OutputStream out) throws IOException;
    }

    private final Buffers buffers;
    private final int fileLimit;
    private final Map<String, List<String>> fields = new LinkedHashMap<>();
    private final List<Upload> uploads = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();
    private int count;

    Form(Buffers buffers, Settings settings) {
        this.buffers = buffers;
        this.fileLimit = settings.number(WebSettings.WEB_UPLOAD_FILE_LIMIT);
    }

    public Map<String, List<String>> fields() {
        return fields;
    }

    public List<Upload> uploads() {
        return uploads;
    }

    public boolean holds(Path file) {
        return files.contains(file);
    }

    void addField(String name, String value) {
        countPart();
        fields.computeIfAbsent(name, key -> new ArrayList<>(1)).add(value);
    }

    void addFile(String field, String clientName, @Nullable String type, Content content) throws IOException {
        countPart();
        String filename = lastSegment(clientName);
        Matcher extension = EXTENSION.matcher(filename);
        Path file = buffers.newFile(extension.find() ? extension.group() : ".unknown");
        files.add(file);
        try (OutputStream out = Files.newOutputStream(file)) {
            long size = content.writeTo(out);
            if (size > fileLimit) {
                throw Refusal.tooLarge("Web upload file size", fileLimit, WebSettings.WEB_UPLOAD_FILE_LIMIT);
            }
            uploads.add(new Upload(field, filename, type == null ? "" : type, size, file));
        }
    }

    /** Some clients send a whole path, with either kind of slash. Dots alone would name a folder. */
    private static String lastSegment(String clientName) {
        String path = CONTROL.matcher(clientName).replaceAll("");
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return name.equals(".") || name.equals("..") ? "" : name;
    }

    private void countPart() {
        if (++count > MOST_FIELDS) {
            throw new Refusal(413, "Web request form exceeds the limit of " + MOST_FIELDS + " fields");
        }
    }

    @Override
    public void close() {
        for (Path file : files) {
            Buffers.discard(() -> Files.deleteIfExists(file));
        }
    }
}
