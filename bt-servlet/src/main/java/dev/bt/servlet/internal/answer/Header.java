package dev.bt.servlet.internal.answer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.text.HeaderSyntax;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A response header whose name and value are fit to send. */
public record Header(String name, String value) {
    public static final String LOCATION = "Location";

    /** The only place in a URL where brackets are allowed. */
    private static final Pattern IPV6_HOST = Pattern.compile("(?:[A-Za-z][A-Za-z0-9+.-]*:)?//\\[[0-9A-Fa-f:.]+]");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** A header that a script asks for; a fault if it could break the response apart. */
    public static Header checked(String name, String value) {
        if (!HeaderSyntax.isToken(name)) {
            throw new Fault("'" + name + "' is not a valid header name");
        }
        if (!HeaderSyntax.isValue(value)) {
            throw new Fault("the value of the header '" + name + "' holds a line break or other control character");
        }
        if (name.equalsIgnoreCase(LOCATION)) {
            return new Header(name, validUrl(value));
        }
        // Containers send one byte for each character.
        return new Header(name, new String(value.getBytes(UTF_8), ISO_8859_1));
    }

    /** Encodes what a URL may not hold, and leaves a valid one as it is. */
    private static String validUrl(String url) {
        Matcher host = IPV6_HOST.matcher(url);
        int start = host.lookingAt() ? host.end() : 0;
        String rest =
                Percent.URL.encode(STRAY_PERCENT.matcher(url.substring(start)).replaceAll("%25"));
        int fragment = rest.indexOf('#') + 1;
        return url.substring(0, start)
                + rest.substring(0, fragment)
                + rest.substring(fragment).replace("#", "%23");
    }

    /** The bytes that it takes in HTTP/1.1. */
    int size() {
        return name.length() + ": \r\n".length() + value.length();
    }

    boolean is(String other) {
        return name.equalsIgnoreCase(other);
    }
}
