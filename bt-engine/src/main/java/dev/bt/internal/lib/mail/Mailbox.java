package dev.bt.internal.lib.mail;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.LogText;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A sender or recipient.
 *
 * @param name "" if there is none
 * @param address with its domain in ASCII
 */
record Mailbox(String name, String address) {
    private static final int LONGEST_QUOTE = 100;
    private static final Pattern NAMED = Pattern.compile("(?:\"(.*)\"\\s*|([^<>]*))<([^<>]*)>");
    private static final Pattern LISTS_AN_ADDRESS = Pattern.compile("@.*[,;]");

    /** Reads one or an array of them. One String is never several, so a visitor's text cannot add recipients. */
    static List<Mailbox> list(String field, Object given) {
        return Letter.items(given).stream().map(item -> of(field, item)).toList();
    }

    /** Reads {@code address}, {@code Name <address>} or {@code {name, email}}. */
    static Mailbox of(String field, Object given) {
        if (given instanceof BtObject parts) {
            return checked(
                    field,
                    Letter.header(field, parts.textOr("name", "")),
                    Letter.header(field, parts.textOr("email", "")));
        }
        String text = Letter.header(field, Values.text(given)).strip();
        Matcher named = NAMED.matcher(text);
        if (!named.matches()
                || (named.group(2) != null
                        && LISTS_AN_ADDRESS.matcher(named.group(2)).find())) {
            return checked(field, "", text);
        }
        return checked(field, Objects.requireNonNullElse(named.group(1), named.group(2)), named.group(3));
    }

    private static Mailbox checked(String field, String name, String address) {
        String canonical = EmailAddress.canonical(address.strip());
        if (canonical == null) {
            String advice = address.indexOf('@') < address.lastIndexOf('@') ? "; give several as an array" : "";
            throw Letter.refusal("'" + field + "' needs an email address, found '"
                    + LogText.clipped(address, LONGEST_QUOTE) + "'" + advice);
        }
        return new Mailbox(name.strip(), canonical);
    }

    String domain() {
        return address.substring(address.indexOf('@') + 1);
    }

    boolean needsUtf8() {
        return address.chars().anyMatch(c -> c > 0x7f);
    }

    String text() {
        return name.isEmpty() ? address : name + " <" + address + ">";
    }
}
