package dev.bt.it.soak;

import java.util.List;
import java.util.Random;

/** Damages sample texts. Some edits repeat a piece thousands of times, to bring out deep recursion and slow paths. */
final class Mutator {
    private static final int LONGEST = 100_000;
    private static final List<String> ODDITIES = List.of(
            "\0",
            "\r\n",
            "\r",
            "\ufeff",
            "\u2028",
            "é",
            "😀",
            "\ud83d",
            "٣",
            "%",
            "%0",
            "%ff",
            "\\",
            "\"",
            "'",
            "`",
            "-",
            "0",
            "-1",
            "2147483648",
            "9223372036854775807",
            "99999999999999999999",
            "1e999",
            "${",
            "}",
            "(",
            "[",
            "{",
            "<",
            "/",
            ":",
            ";",
            ".",
            "=",
            " ");

    private final List<String> samples;
    private final Random random;

    Mutator(List<String> samples, long seed) {
        this.samples = samples;
        this.random = new Random(seed);
    }

    String next() {
        StringBuilder text = new StringBuilder(pick(samples));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(1 + random.nextInt(16)));
            text.replace(from, to, replacement(text.substring(from, to)));
        }
        return text.toString();
    }

    private String replacement(String piece) {
        if (random.nextInt(200) == 0) {
            String unit = piece.isEmpty() ? pick(ODDITIES) : piece;
            return unit.repeat(random.nextInt(LONGEST / unit.length()));
        }
        String donor = pick(samples);
        int at = random.nextInt(donor.length());
        return switch (random.nextInt(5)) {
            case 0 -> "";
            case 1 -> piece + piece;
            case 2 -> String.valueOf((char) (' ' + random.nextInt(95)));
            case 3 -> donor.substring(at, Math.min(donor.length(), at + random.nextInt(30)));
            default -> pick(ODDITIES);
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
