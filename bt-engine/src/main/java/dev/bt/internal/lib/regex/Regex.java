package dev.bt.internal.lib.regex;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.regex.search.Searcher;
import dev.bt.internal.lib.regex.search.TextSearch;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** A regular expression. It is immutable and keeps no position, so runs may share it. */
public final class Regex extends LibraryValue {
    private static final int LONGEST_KEPT_TEMPLATE = 256;

    private final String source;
    private final String flags;
    private final Searcher searcher;

    /** For the pattern followed by the end of the text. Threads that race only make two. */
    private volatile @Nullable Searcher endSearcher;

    /** Its fields are final, so any thread may read it. */
    private @Nullable GroupTemplate lastTemplate;

    /** For a literal, which its compiled code keeps. Throws if the pattern is invalid. */
    public Regex(String source, String flags) {
        this.source = source;
        this.flags = flags;
        this.searcher = new Searcher(source, flags, false);
    }

    @Builtin(
            name = "regex",
            doc = "A Regex from a pattern and flags, as the literal `/source/flags` gives. The flags are `i`"
                    + " (ignore case), `m` (`^` and `$` match at each line), `s` (`.` matches a line feed) and `g`"
                    + " (use every match). An invalid pattern throws `{kind: 'regex', message, code}`.",
            example = "print regex('^a+$', 'i').test('aA')",
            prints = "true")
    public static Regex of(@Default("") String source, @Default("") String flags) {
        return RegexCache.get(source, flags);
    }

    @Builtin(
            name = "test",
            doc = "Whether the pattern matches anywhere in the text.",
            example = "print (/\\d/).test('a1')",
            prints = "true")
    public boolean test(@Nullable String text) {
        return text != null && firstOffset(text) >= 0;
    }

    @Builtin(
            name = "match",
            doc = "A new array of every whole match in the text, with or without `g`.",
            example = "print (/\\d+/).match('1 and 22')",
            prints = "[\"1\",\"22\"]")
    public BtArray match(@Default("") String text) {
        return in(text).all();
    }

    @Builtin(
            name = "replace",
            doc = "The same as `text.replace(regex, replacement)`.",
            example = "print (/o/g).replace('foo', '0')",
            prints = "f00")
    public String replace(Run run, @Default("") String text, @Default("") Object replacement) {
        return Replacement.apply(run, text, this, replacement, isGlobal());
    }

    @Builtin(
            name = "to_string",
            doc = "The pattern as a literal.",
            example = "print regex('a+', 'g').to_string()",
            prints = "/a+/g")
    @Override
    public String text() {
        return "/" + source + "/" + flags;
    }

    boolean isGlobal() {
        return flags.indexOf('g') >= 0;
    }

    boolean hasGroups() {
        return searcher.groupCount() > 0;
    }

    /** The number of the group that a name or some digits mean, or -1. */
    int groupNumber(String reference) {
        long number = reference.startsWith("+") ? -1 : NumberSyntax.index(reference);
        return number < 0 ? searcher.groupNumber(reference) : number <= searcher.groupCount() ? (int) number : -1;
    }

    /** A pattern is mostly used with one template, which is then read once. */
    GroupTemplate template(String text) {
        GroupTemplate template = lastTemplate;
        if (template == null || !template.source.equals(text)) {
            template = new GroupTemplate(text, this);
            lastTemplate = text.length() <= LONGEST_KEPT_TEMPLATE ? template : null;
        }
        return template;
    }

    Matches in(String text) {
        return new RegexMatches(text, searcher.in(text, true));
    }

    /** Where the first match starts, or -1. */
    int firstOffset(String text) {
        TextSearch search = searcher.in(text, false);
        return search.find(0) ? search.start() : -1;
    }

    boolean starts(String text) {
        return searcher.in(text, false).matchesAt(0);
    }

    boolean ends(String text) {
        Searcher atEnd = endSearcher;
        if (atEnd == null) {
            atEnd = new Searcher(source, flags, true);
            endSearcher = atEnd;
        }
        return atEnd.in(text, false).find(0);
    }

    /** Roughly the most memory that it will take. */
    long estimatedBytes() {
        return searcher.estimatedBytes();
    }

    @Override
    public String typeName() {
        return "Regex";
    }

    @Override
    public UnknownName unknownName() {
        return UnknownName.IGNORED;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Regex regex && source.equals(regex.source) && flags.equals(regex.flags);
    }

    @Override
    public int hashCode() {
        return source.hashCode() * 31 + flags.hashCode();
    }
}
