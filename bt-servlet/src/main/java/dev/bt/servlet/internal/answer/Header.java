package dev.bt.servlet.internal.answer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.lib.http.HeaderSyntax;
import dev.bt.runtime.Fault;

/** A response header whose name and value are fit to send. */
public record Header(String name, String value) {
    /** A header that a script asks for; a fault if it could break the response apart. */
    public static Header checked(String name, String value) {
        if (!HeaderSyntax.isToken(name)) {
            throw new Fault("'" + name + "' is not a valid header name");
        }
        if (!HeaderSyntax.isValue(value)) {
            throw new Fault("the value of the header '" + name + "' holds a line break or other control character");
        }
        // Containers send one byte for each character.
        return new Header(name, new String(value.getBytes(UTF_8), ISO_8859_1));
    }

    boolean is(String other) {
        return name.equalsIgnoreCase(other);
    }
}
