package dev.bt.internal.lib.sql.text;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of a statement, and what its dialect can tell from it without a server. */
public abstract class SqlText {
    /** What a statement may leave behind on its connection. */
    public enum Trace {
        NONE,
        RESETTABLE,
        /** It outlasts a reset, as the choice of a database does. */
        LASTING;

        public Trace with(Trace other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    /** What a statement does to a transaction, if it succeeds. */
    public enum Effect {
        NONE,
        /** It writes, unless it matches no row. */
        WRITES,
        /** It runs a procedure, which may write whatever count it reports. */
        CALLS,
        BEGINS,
        COMMITS,
        ROLLS_BACK,
        STOPS_AUTO_COMMIT,
        STARTS_AUTO_COMMIT
    }

    /** The parentheses after {@code VALUES}, with {@code end} just past them. */
    public record Group(int start, int end) {}

    private static final int LONGEST_KEPT = 2000;

    private final String text;
    private final String code;
    private final String verb;
    private final int[] placeholders;
    private final RecentSpeed speed = new RecentSpeed();

    /** Made when first needed. */
    private volatile @Nullable Placeholders roles;

    protected SqlText(String text, Quoting quoting) {
        this.text = text;
        code = quoting.codeOf(text);
        verb = firstWord();
        placeholders = IntStream.iterate(code.indexOf('?'), at -> at >= 0, at -> code.indexOf('?', at + 1))
                .toArray();
    }

    /** A page runs the same few statements again and again, so those are read once. */
    public static <T extends SqlText> Function<String, T> remembering(Function<String, T> reader) {
        Cache<String, T> recent = Caffeine.newBuilder()
                .maximumSize(512)
                // The common pool's threads would outlive the webapp.
                .executor(Runnable::run)
                .build();
        return text -> text.length() > LONGEST_KEPT ? reader.apply(text) : recent.get(text, reader);
    }

    public abstract Effect effect();

    /** Whether later statements of the same script may depend on what this one leaves on the connection. */
    public abstract boolean keepsConnection();

    /** Whether it is safe to run twice. */
    public abstract boolean onlyReads();

    /** The file on this machine that the statement opens, if there is one. */
    public @Nullable Path file(List<Object> parameters) {
        return null;
    }

    public final String text() {
        return text;
    }

    /** See {@link Quoting#codeOf}. */
    public final String code() {
        return code;
    }

    /** The first word, in upper case. */
    public final String verb() {
        return verb;
    }

    /** Its speed as a read from a database on this machine. */
    public final RecentSpeed speed() {
        return speed;
    }

    public final int placeholderCount() {
        return placeholders.length;
    }

    /** The offset of a placeholder in the text. */
    public final int placeholderAt(int index) {
        return placeholders[index];
    }

    public final Placeholders roles() {
        Placeholders known = roles;
        if (known == null) {
            known = new Placeholders(tokens());
            roles = known;
        }
        return known;
    }

    public final SqlTokens tokens() {
        return new SqlTokens(text, code);
    }

    public final boolean changesSchema() {
        return verb.equals("CREATE") || verb.equals("ALTER") || verb.equals("DROP") || verb.equals("RENAME");
    }

    /** Whether a word, given in upper case, stands outside quotes and comments. */
    public final boolean has(String word) {
        return indexOf(word) >= 0;
    }

    private int indexOf(String word) {
        int at = code.indexOf(word);
        while (at >= 0 && (isWordAt(at - 1) || isWordAt(at + word.length()))) {
            at = code.indexOf(word, at + 1);
        }
        return at;
    }

    private boolean isWordAt(int index) {
        return index >= 0 && index < code.length() && Character.isJavaIdentifierPart(code.charAt(index));
    }

    /** SQLite itself passes over an empty statement and a byte order mark. */
    private String firstWord() {
        int start = 0;
        while (start < code.length() && (code.charAt(start) <= ' ' || "(;\uFEFF".indexOf(code.charAt(start)) >= 0)) {
            start++;
        }
        int end = start;
        while (isWordAt(end)) {
            end++;
        }
        return code.substring(start, end);
    }

    /** The group to repeat, if this is an INSERT that ends with one row of values that holds every placeholder. */
    public final @Nullable Group insertGroup() {
        int values = verb.equals("INSERT") ? indexOf("VALUES") : -1;
        int start = values < 0 ? -1 : code.indexOf('(', values);
        if (start < 0
                || !code.substring(values + "VALUES".length(), start).isBlank()
                || placeholders.length == 0
                || placeholders[0] < start) {
            return null;
        }
        int end = start + 1;
        int depth = 1;
        while (depth > 0 && end < code.length()) {
            char c = code.charAt(end++);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        String rest = code.substring(end).strip();
        return depth == 0 && (rest.isEmpty() || rest.equals(";")) ? new Group(start, end) : null;
    }
}
