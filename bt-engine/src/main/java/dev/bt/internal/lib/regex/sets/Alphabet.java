package dev.bt.internal.lib.regex.sets;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jcodings.IntHolder;
import org.jcodings.exception.JCodingsException;
import org.jcodings.specific.UTF8Encoding;
import org.jspecify.annotations.Nullable;

/**
 * The characters that a text may hold, and what the named classes mean among them. Most texts are ASCII, whose patterns
 * need no Unicode table.
 */
public enum Alphabet {
    ASCII,
    UNICODE;

    private static final CodePointSet DIGIT = CodePointSet.of('0', '9');
    private static final CodePointSet SPACE = CodePointSet.of('\t', '\r', ' ', ' ');
    private static final CodePointSet WORD = CodePointSet.of('0', '9', 'A', 'Z', '_', '_', 'a', 'z');
    private static final Set<String> PROPERTY_KINDS =
            Set.of("sc", "script", "scx", "scriptextensions", "gc", "generalcategory");

    public CodePointSet all() {
        return this == ASCII ? CodePointSet.ASCII : CodePointSet.UNICODE;
    }

    public CodePointSet digit() {
        return this == ASCII ? DIGIT : table("nd");
    }

    public CodePointSet space() {
        return this == ASCII ? SPACE : table("whitespace");
    }

    public CodePointSet word() {
        return this == ASCII ? WORD : UnicodeWord.SET;
    }

    /** The set with all characters added that differ from one of its own only in case. */
    public CodePointSet ignoringCase(CodePointSet set) {
        return this == ASCII ? CaseFolding.intoAscii(set) : CaseFolding.inUnicode(set);
    }

    /** The set that {@code [:name:]} means, or null. */
    public static @Nullable CodePointSet posix(String name) {
        return switch (name) {
            case "alnum" -> CodePointSet.of('0', '9', 'A', 'Z', 'a', 'z');
            case "alpha" -> CodePointSet.of('A', 'Z', 'a', 'z');
            case "ascii" -> CodePointSet.ASCII;
            case "blank" -> CodePointSet.of('\t', '\t', ' ', ' ');
            case "cntrl" -> CodePointSet.of(0, 0x1f, 0x7f, 0x7f);
            case "digit" -> DIGIT;
            case "graph" -> CodePointSet.of('!', '~');
            case "lower" -> CodePointSet.of('a', 'z');
            case "print" -> CodePointSet.of(' ', '~');
            case "punct" -> CodePointSet.of('!', '/', ':', '@', '[', '`', '{', '~');
            case "space" -> SPACE;
            case "upper" -> CodePointSet.of('A', 'Z');
            case "word" -> WORD;
            case "xdigit" -> CodePointSet.of('0', '9', 'A', 'F', 'a', 'f');
            default -> null;
        };
    }

    /** The set of a Unicode property such as {@code Lu} or {@code Script=Han}, or null. */
    public static @Nullable CodePointSet property(String written) {
        String name = written.toLowerCase(Locale.ROOT)
                .replace(" ", "")
                .replace("_", "")
                .replace("-", "")
                .replace(':', '=');
        int equals = name.indexOf('=');
        if (equals >= 0 && PROPERTY_KINDS.contains(name.substring(0, equals))) {
            name = name.substring(equals + 1);
        }
        CodePointSet set = PropertyTables.find(name);
        return set == null && name.startsWith("is") ? PropertyTables.find(name.substring(2)) : set;
    }

    private static CodePointSet table(String name) {
        return Objects.requireNonNull(PropertyTables.find(name));
    }

    private static final class UnicodeWord {
        static final CodePointSet SET = table("alphabetic")
                .union(table("m"))
                .union(table("nd"))
                .union(table("pc"))
                .union(table("joincontrol"));
    }

    /** A class of its own, so that the tables load only for a pattern that needs them. */
    private static final class PropertyTables {
        static @Nullable CodePointSet find(String name) {
            if (!name.matches("[a-z0-9=.]+")) {
                return null;
            }
            byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
            try {
                int type = UTF8Encoding.INSTANCE.propertyNameToCType(bytes, 0, bytes.length);
                int[] ranges = UTF8Encoding.INSTANCE.ctypeCodeRange(type, new IntHolder());
                return CodePointSet.of(Arrays.copyOfRange(ranges, 1, 1 + 2 * ranges[0]));
            } catch (JCodingsException unknown) {
                return null;
            }
        }
    }
}
