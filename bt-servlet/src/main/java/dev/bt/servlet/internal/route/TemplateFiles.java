package dev.bt.servlet.internal.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells template files by their first line, so that they are never run as pages or sent as files. */
public final class TemplateFiles {
    private static final int HEAD_BYTES = 256;
    private static final String BLANK = "[\\p{javaWhitespace}\\h&&[^\\n]]";

    /** The parser skips any amount of white space, so a head that is mostly that counts too. */
    private static final Pattern DIRECTIVE =
            Pattern.compile("\uFEFF?#(?:" + BLANK + "*TPL(?:" + BLANK + "|\\v|$)|" + BLANK + "{80})");

    private TemplateFiles() {}

    public static boolean isTemplate(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return isTemplate(content);
        }
    }

    static boolean isTemplate(InputStream content) throws IOException {
        return DIRECTIVE
                .matcher(new String(content.readNBytes(HEAD_BYTES), UTF_8))
                .lookingAt();
    }
}
