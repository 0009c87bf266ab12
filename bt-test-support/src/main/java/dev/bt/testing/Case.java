package dev.bt.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One conformance case. No text in it ends with a line break.
 *
 * @param files the text of each file by its relative path, {@link #MAIN} included
 * @param stdout the exact output, or null if it is not checked
 * @param error what the diagnostic must hold, or null if the run must succeed
 * @param exchanges the requests of a web case; none for a command-line case
 */
public record Case(
        String name,
        Map<String, String> files,
        Map<String, String> env,
        @Nullable String stdout,
        @Nullable List<String> error,
        List<CaseExchange> exchanges) {

    /** The entry script's file name. */
    public static final String MAIN = "main.bt";

    /** Writes the files into a folder and gives the entry script. */
    public Path writeTo(Path folder) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
        return folder.resolve(MAIN);
    }

    /** The form in which actual output is compared with a case. */
    public static String withoutFinalLineBreaks(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') {
            end--;
        }
        return text.substring(0, end);
    }

    @Override
    public String toString() {
        return name;
    }
}
