package dev.bt.internal.lib.mail;

import dev.bt.internal.lib.url.Hosts;
import dev.bt.internal.value.Thrown;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one rule for what an email address is, so that whatever {@code validate} accepts can be sent to. */
public final class EmailAddress {
    private static final int LONGEST = 254;
    private static final int LONGEST_LOCAL_PART = 64;
    private static final Pattern ATOM = Pattern.compile("[\\p{L}\\p{M}\\p{N}!#$%&'*+/=?^_`{|}~-]+");
    private static final Pattern LABEL = Pattern.compile("[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?");
    private static final Pattern NEVER_IN_DOMAIN = Pattern.compile("[%\\p{C}]");

    private EmailAddress() {}

    /** The address with its domain in ASCII, or null if the text is no address. The domain may be a single label. */
    public static @Nullable String canonical(String text) {
        int at = text.indexOf('@');
        if (at < 0 || at > LONGEST_LOCAL_PART || text.length() > LONGEST) {
            return null;
        }
        String local = text.substring(0, at);
        String domain = asciiDomain(text.substring(at + 1));
        return domain != null && isDotted(local, ATOM) && isDotted(domain, LABEL) ? local + "@" + domain : null;
    }

    private static @Nullable String asciiDomain(String domain) {
        try {
            String ascii = NEVER_IN_DOMAIN.matcher(domain).find() ? "" : Hosts.canonical(domain, true);
            // A name that ends in a number is an IP address.
            return ascii.substring(ascii.lastIndexOf('.') + 1).chars().allMatch(Character::isDigit) ? null : ascii;
        } catch (Thrown noHost) {
            return null;
        }
    }

    private static boolean isDotted(String text, Pattern part) {
        return Arrays.stream(text.split("\\.", -1)).allMatch(part.asMatchPredicate());
    }
}
