package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.sets.Alphabet;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.sets.Neighbours;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.spi.value.TextBuilder;
import java.util.ArrayList;
import java.util.List;

/** A replacement that refers to groups, as {@code $2, $name} does. It is immutable. */
final class GroupTemplate extends Replacement {
    final String source;

    /** Strings, and the Integers of groups. */
    private final Object[] parts;

    GroupTemplate(String source, Regex regex) {
        List<Object> found = new ArrayList<>();
        int at = 0;
        int lastBrace = source.lastIndexOf('}');
        for (int dollar = source.indexOf('$'); dollar >= 0; dollar = source.indexOf('$', at)) {
            found.add(source.substring(at, dollar));
            boolean braced = source.startsWith("{", dollar + 1) && lastBrace > dollar;
            int nameEnd = braced ? source.indexOf('}', dollar) : endOfName(source, dollar + 1);
            if (nameEnd == dollar + 1) {
                found.add("$");
                at = source.startsWith("$", nameEnd) ? nameEnd + 1 : nameEnd;
            } else {
                String name = source.substring(dollar + (braced ? 2 : 1), nameEnd);
                int number = regex.groupNumber(name);
                at = braced ? nameEnd + 1 : nameEnd;
                if (number >= 0) {
                    found.add(number);
                } else if (!isMeantAsGroup(name, regex)) {
                    found.add(source.substring(dollar, at));
                }
            }
        }
        found.add(source.substring(at));
        found.removeAll(List.of(""));
        this.source = source;
        this.parts = found.toArray();
    }

    /** One template may serve patterns with more or fewer groups. For a pattern with none, {@code $5} is a price. */
    private static boolean isMeantAsGroup(String name, Regex regex) {
        return regex.hasGroups() && NumberSyntax.index(name) >= 0;
    }

    /** No name starts with a digit, so {@code $1px} can only mean a number with text after it. */
    private static int endOfName(String source, int from) {
        CodePointSet digits = Alphabet.ASCII.digit();
        CodePointSet allowed = digits.contains(Neighbours.ahead(source, from)) ? digits : Alphabet.ASCII.word();
        int end = from;
        while (end < source.length() && allowed.contains(source.charAt(end))) {
            end++;
        }
        return end;
    }

    @Override
    void append(Matches match, TextBuilder result) {
        for (Object part : parts) {
            if (!(part instanceof Integer number)) {
                result.append((String) part);
            } else if (match.start(number) >= 0) {
                result.append(match.text, match.start(number), match.end(number));
            }
        }
    }
}
