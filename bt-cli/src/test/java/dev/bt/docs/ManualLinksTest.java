package dev.bt.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Follows each link from one page of the manual to a file or a heading of the project. */
class ManualLinksTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern FENCED = Pattern.compile("(?ms)^```.*?^```$");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    /** Inline code is matched too, so that brackets in it are passed over. */
    private static final Pattern CODE_OR_LINK =
            Pattern.compile("(?s)(`++).+?\\1|\\]\\((?!\\w+:)(?<file>[^)#\\s]*)(?:#(?<anchor>[^)\\s]*))?\\)");

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        int followed = 0;
        for (Path page : pages()) {
            for (Matcher link = CODE_OR_LINK.matcher(prose(page)); link.find(); ) {
                String file = link.group("file");
                if (file != null) {
                    followed++;
                    if (!exists(file.isEmpty() ? page : page.resolveSibling(file), link)) {
                        broken.add(page + ": " + link.group());
                    }
                }
            }
        }
        assertThat(broken).isEmpty();
        assertThat(followed).isGreaterThan(100);
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> manual = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(top, manual)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static boolean exists(Path target, Matcher link) throws IOException {
        String anchor = link.group("anchor");
        return Files.exists(target)
                && (anchor == null
                        || HEADING.matcher(prose(target))
                                .results()
                                .anyMatch(heading -> anchorOf(heading.group(1)).equals(anchor)));
    }

    private static String prose(Path page) throws IOException {
        return FENCED.matcher(Files.readString(page)).replaceAll("");
    }

    /** By GitHub's rule. */
    private static String anchorOf(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N} _-]", "")
                .replace(' ', '-');
    }
}
