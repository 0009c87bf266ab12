package dev.bt.lib.regex;

import dev.bt.runtime.Fault;
import java.nio.charset.StandardCharsets;
import org.jcodings.specific.USASCIIEncoding;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Option;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;

/** Matches with Joni, which keeps its choices on the heap and so takes any pattern and any length of text. */
final class JoniProgram implements Program {
    private final org.joni.Regex compiled;

    JoniProgram(String translated, Alphabet alphabet) {
        byte[] source = translated.getBytes(StandardCharsets.UTF_8);
        try {
            compiled = new org.joni.Regex(
                    source,
                    0,
                    source.length,
                    Option.NONE,
                    alphabet == Alphabet.ASCII ? USASCIIEncoding.INSTANCE : UTF8Encoding.INSTANCE,
                    Syntax.RUBY,
                    WarnCallback.NONE);
        } catch (JOniException e) {
            throw new Fault("invalid regex: " + e.getMessage(), e);
        }
    }

    @Override
    public Matches in(String text, byte[] utf8, Searches searches) {
        return new JoniMatches(compiled, text, utf8, searches);
    }
}
