package dev.bt.spi.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Charset labels as browsers read them. Many name a small set, but are put on text in a larger one. */
public final class WebCharsets {
    private static final char UNKNOWN = '\uFFFD';

    /** Labels that the JDK does not know, or takes for something else. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            entry("chinese", "GBK"),
            entry("csgb2312", "GBK"),
            entry("gb_2312", "GBK"),
            entry("gb_2312-80", "GBK"),
            entry("x-gbk", "GBK"),
            entry("cn-big5", "Big5"),
            entry("x-x-big5", "Big5"),
            entry("korean", "EUC-KR"),
            entry("ks_c_5601-1989", "EUC-KR"),
            entry("dos-874", "TIS-620"),
            entry("iso-8859-8-i", "ISO-8859-8"),
            entry("iso88591", "ISO-8859-1"),
            entry("x-cp1250", "windows-1250"),
            entry("x-cp1251", "windows-1251"),
            entry("x-cp1252", "windows-1252"),
            entry("macintosh", "x-MacRoman"),
            entry("x-mac-roman", "x-MacRoman"),
            entry("x-mac-cyrillic", "x-MacUkraine"));

    /** By the JDK's name for a charset, the one that browsers use in its place. */
    private static final Map<String, String> REPLACEMENTS = Map.ofEntries(
            entry("US-ASCII", "windows-1252"),
            entry("ISO-8859-1", "windows-1252"),
            entry("ISO-8859-9", "windows-1254"),
            entry("TIS-620", "x-windows-874"),
            entry("x-iso-8859-11", "x-windows-874"),
            entry("GB2312", "GB18030"),
            entry("GBK", "GB18030"),
            entry("Big5", "x-MS950-HKSCS"),
            entry("Shift_JIS", "windows-31j"),
            entry("EUC-JP", "x-eucJP-Open"),
            entry("EUC-KR", "x-windows-949"),
            entry("UTF-16", "UTF-16LE"));

    private WebCharsets() {}

    /** Null for a label that names no charset. */
    public static @Nullable Charset forLabel(String label) {
        String name = label.strip().toLowerCase(Locale.ROOT);
        try {
            Charset named = Charset.forName(ALIASES.getOrDefault(name, name));
            return Charset.forName(REPLACEMENTS.getOrDefault(named.name(), named.name()));
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }

    /** A byte order mark wins over the label, and is not part of the text. */
    public static String decode(byte[] content, Charset labelled) {
        int start = content.length < 2 ? 0 : (content[0] & 0xff) << 8 | (content[1] & 0xff);
        if (start == 0xefbb && content.length > 2 && content[2] == (byte) 0xbf) {
            return new String(content, 3, content.length - 3, UTF_8);
        }
        if (start == 0xfeff || start == 0xfffe) {
            return new String(content, 2, content.length - 2, start == 0xfeff ? UTF_16BE : UTF_16LE);
        }
        String text = new String(content, labelled);
        boolean hasGaps = labelled.name().equals("GB18030") || labelled.name().startsWith("windows-125");
        return !hasGaps || text.indexOf(UNKNOWN) < 0 ? text : withGapsFilled(content, labelled);
    }

    private static String withGapsFilled(byte[] content, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(content);
        CharBuffer out = CharBuffer.allocate(content.length);
        for (CoderResult gap = decoder.decode(in, out, true); gap.isError(); gap = decoder.decode(in, out, true)) {
            char meant = meaningInBrowsers(in.get(in.position()) & 0xff, charset);
            out.put(meant);
            in.position(in.position() + (meant == UNKNOWN ? gap.length() : 1));
        }
        return out.flip().toString();
    }

    /** Of a byte that the JDK's tables leave out. */
    private static char meaningInBrowsers(int unmapped, Charset charset) {
        if (charset.name().equals("GB18030")) {
            return unmapped == 0x80 ? '€' : UNKNOWN;
        }
        return unmapped >= 0x80 && unmapped < 0xa0 ? (char) unmapped : UNKNOWN;
    }
}
