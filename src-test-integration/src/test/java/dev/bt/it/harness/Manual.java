package dev.bt.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** Takes examples from the manual, so that what readers paste is what was deployed. */
public final class Manual {
    private static final Pattern BLOCK = Pattern.compile("```\\w+\n(.*?)```", Pattern.DOTALL);

    private Manual() {}

    /** The first fenced block on that page that holds the text. */
    public static String example(String page, String text) throws IOException {
        return BLOCK.matcher(Files.readString(Checkout.ROOT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .findFirst()
                .orElseThrow();
    }
}
