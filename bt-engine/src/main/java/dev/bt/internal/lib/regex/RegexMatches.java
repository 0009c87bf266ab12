package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.search.TextSearch;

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
    int start(int group) {
        return group == 0 ? start : search.groupStart(group);
    }

    @Override
    int end(int group) {
        return group == 0 ? end : search.groupEnd(group);
    }
}
