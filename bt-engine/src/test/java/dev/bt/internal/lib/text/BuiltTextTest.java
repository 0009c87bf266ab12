package dev.bt.internal.lib.text;

import static dev.bt.Scripts.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.array.ArrayMethods;
import dev.bt.internal.lib.html.Html;
import dev.bt.internal.lib.regex.SearchMethods;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.TextBuilder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The built-ins that put a text together, against the JDK's plain ways. */
class BuiltTextTest {
    private static final String[] PARTS = "a|b|ab| |~|*|?|<|>|&|&amp;|&lt|&#39;|&gt;|&quot;|\"|'|é|ж|😀".split("\\|");

    @Property(tries = 300, seed = "41")
    void theBuilderAgreesWithTheJdks(@ForAll long seed) {
        Random random = new Random(seed);
        TextBuilder built = TextBuilder.open();
        StringBuilder model = new StringBuilder();
        for (int steps = random.nextInt(40); steps > 0; steps--) {
            String text = text(random);
            int from = random.nextInt(text.length() + 1);
            long number = random.nextLong() >> random.nextInt(64);
            built.append(text, from, text.length()).append(number).repeat('-', steps);
            model.append(text, from, text.length()).append(number).append("-".repeat(steps));
        }
        assertThat(built.finish()).isEqualTo(model.toString());
    }

    @Property(tries = 500, seed = "42")
    void joinSplitReplaceAndPad(@ForAll long seed) {
        Random random = new Random(seed);
        String text = text(random);
        String part = PARTS[random.nextInt(PARTS.length)];
        String other = PARTS[random.nextInt(PARTS.length)];
        List<Object> items = new ArrayList<>(List.of(text.split(" ")));
        items.add(random.nextLong() >> random.nextInt(64));
        assertThat(ArrayMethods.join(BtArray.copyOf(items), part))
                .isEqualTo(String.join(part, items.stream().map(String::valueOf).toList()));
        assertThat(SearchMethods.replaceAll(text, null, part, other)).isEqualTo(text.replace(part, other));

        assertThat(SearchMethods.split(text, part, 0).toArray()).isEqualTo(text.split(Pattern.quote(part), -1));
        assertThat(ArrayMethods.unique(BtArray.copyOf(items)).toArray())
                .isEqualTo(items.stream().distinct().toArray());

        int missing = random.nextInt(20);
        int length = text.codePointCount(0, text.length());
        String padding = new String(part.repeat(missing).codePoints().toArray(), 0, missing);
        assertThat(StringMethods.len(text)).isEqualTo(length);
        assertThat(StringMethods.padStart(text, length + missing, part)).isEqualTo(padding + text);
        assertThat(StringMethods.padEnd(text, length + missing, part)).isEqualTo(text + padding);
    }

    @Property(tries = 500, seed = "43")
    void htmlAndUrls(@ForAll long seed) {
        String text = text(new Random(seed));
        assertThat(Percent.FORM.encode(text)).isEqualTo(URLEncoder.encode(text, UTF_8));
        assertThat(Html.html(text).strip()).isEqualTo(text.replaceAll("<[^>]*>", ""));
        assertThat(Html.html(text).escape().toString())
                .isEqualTo(text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;")
                        .replace("'", "&#39;"));
        assertThat(Html.html(text).unescape())
                .isEqualTo(text.replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&quot;", "\"")
                        .replace("&#39;", "'")
                        .replace("&amp;", "&"));
    }

    @Property(tries = 50, seed = "44")
    void textKeysSortByCodePoint(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> words = new ArrayList<>();
        random.ints(random.nextInt(1, 12), 0, 4)
                .forEach(i -> words.add(List.of("b", "ab", "\uFFFD", "😀").get(i) + words.size() % 3));
        String listed = "'" + String.join("', '", words) + "'";
        words.sort(Comparator.comparing(word -> word.codePoints().toArray(), Arrays::compare));
        assertThat(output("print [" + listed + "].sort_by(word -> word).join()"))
                .isEqualTo(String.join(",", words));
    }

    @Test
    void textsBuiltInsideOneAnotherOrAfterAFaultStayApart() {
        assertThat(output("""
                print 'a-b'.replace(/[ab]/g, m -> [m, [1, 2], m.pad_start(2, '0')].join('/'))
                for size in [3, 9000] {
                    try { ('x'.repeat(size) + 'y').replace('y', fn(m) { throw 'no' }) } catch e { print ' ' }
                    print [1, 2].join()
                }
                """)).isEqualTo("a/[1,2]/0a-b/[1,2]/0b 1,2 1,2");
    }

    /** Mostly short, and now and then longer than the builder's buffer. */
    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(1 << random.nextInt(13)), 0, PARTS.length).forEach(i -> text.append(PARTS[i]));
        return text.toString();
    }
}
