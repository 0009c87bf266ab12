package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.search.TextSearch;
import dev.bt.internal.lib.text.Characters;
import org.jspecify.annotations.Nullable;

/** The matches of a Regex. */
final class RegexMatches extends Matches {
    private final TextSearch search;

    RegexMatches(String text, TextSearch search) {
        super(text);
        this.search = search;
    }

    @Override
    boolean find(int from) {
        if (!search.find(from)) {
            return false;
        }
        start = search.start();
        end = search.end();
        return true;
    }

    @Override
    int groupCount() {
        return search.groupCount();
    }

    @Override
    @Nullable
    String group(int number) {
        int from = search.groupStart(number);
        return from < 0 ? null : Characters.between(text, from, search.groupEnd(number));
    }
}
