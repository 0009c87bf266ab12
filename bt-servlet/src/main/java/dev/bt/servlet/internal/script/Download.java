package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.answer.Header;
import dev.bt.spi.text.Percent;
import java.util.Locale;
import java.util.regex.Pattern;

/** The name under which a browser saves a response. */
record Download(String name) {
    private static final int LONGEST = 200;
    private static final int LONGEST_EXTENSION = 20;

    /** Folder separators, control characters, and the marks that reverse text so that an extension looks like another. */
    private static final Pattern MISLEADING = Pattern.compile("[/\\\\\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

    /** What old clients would misread in a quoted name. */
    private static final Pattern NOT_PLAIN = Pattern.compile("[^ -~]|[\"%]");

    /** Any text will do, since it often comes from a visitor. */
    static Download of(String wanted) {
        String name = MISLEADING.matcher(wanted).replaceAll("_").strip();
        if (name.codePointCount(0, name.length()) > LONGEST) {
            int dot = name.lastIndexOf('.');
            String extension = dot >= name.length() - LONGEST_EXTENSION ? name.substring(dot) : "";
            name = name.substring(0, name.offsetByCodePoints(0, LONGEST - LONGEST_EXTENSION)) + extension;
        }
        return new Download(name.isEmpty() ? "download" : name);
    }

    /** As in RFC 6266. */
    Header disposition() {
        String plain = NOT_PLAIN.matcher(name).replaceAll("_");
        String exact = plain.equals(name) ? "" : "; filename*=UTF-8''" + Percent.COMPONENT.encode(name);
        return new Header("Content-Disposition", "attachment; filename=\"" + plain + "\"" + exact);
    }

    /** The media type of a body that a script has made, whose text is always UTF-8. */
    String type(SiteContext site, boolean isText) {
        String type = site.mediaTypes().apply(name.toLowerCase(Locale.ROOT));
        if (type == null) {
            return Response.BINARY;
        }
        return isText && type.startsWith("text/") && !type.contains(";") ? type + "; charset=utf-8" : type;
    }
}
