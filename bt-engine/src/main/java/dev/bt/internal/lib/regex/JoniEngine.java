package dev.bt.internal.lib.regex;

import dev.bt.internal.value.Thrown;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jcodings.specific.ASCIIEncoding;
import org.jcodings.specific.UTF32BEEncoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;

/**
 * Matches with Joni, which keeps its choices on the heap and so takes any pattern and any length of text. Where the
 * symbols are not exact, it reads the code points themselves.
 */
final class JoniEngine implements Engine {
    private static final Charset WIDE = Charset.forName("UTF-32BE");

    private final org.joni.Regex compiled;
    private final boolean isWide;

    JoniEngine(Node root, Symbols symbols) {
        isWide = !symbols.isExact();
        byte[] source = isWide
                ? PatternText.of(root, set -> set).getBytes(WIDE)
                : PatternText.of(root, symbols::of).getBytes(StandardCharsets.US_ASCII);
        try {
            compiled = new org.joni.Regex(
                    source,
                    0,
                    source.length,
                    Option.NONE,
                    isWide ? UTF32BEEncoding.INSTANCE : ASCIIEncoding.INSTANCE,
                    Syntax.RUBY,
                    WarnCallback.NONE);
        } catch (JOniException e) {
            throw Thrown.outside("regex", "invalid regex: " + e.getMessage(), null);
        }
    }

    @Override
    public Attempts on(String text, byte[] symbols) {
        byte[] bytes = isWide ? text.getBytes(WIDE) : symbols;
        int shift = isWide ? 2 : 0;
        Matcher matcher = compiled.matcher(bytes);
        Searches searches = Searches.current();
        return new Attempts() {
            @Override
            public int matchAt(int position) {
                int length = searches.match(matcher, position << shift, bytes.length);
                return length < 0 ? -1 : position + (length >> shift);
            }

            @Override
            public int start(int group) {
                return matcher.getRegion().getBeg(group) >> shift;
            }

            @Override
            public int end(int group) {
                return matcher.getRegion().getEnd(group) >> shift;
            }
        };
    }
}
