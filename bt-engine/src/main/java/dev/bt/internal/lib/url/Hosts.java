package dev.bt.internal.lib.url;

import dev.bt.spi.text.Percent;
import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The spellings of a host, and the canonical one that a URL gets. Nothing is looked up. */
public final class Hosts {
    private static final String FORBIDDEN = " #/:<>?@[\\]^|";
    private static final int LONGEST_NAME = 1024;

    /** Both sharp s, final sigma and the joiners: the JDK's IDNA 2003 maps them to another domain than browsers do. */
    private static final String DEVIATIONS = "\u00df\u1e9e\u03c2\u200c\u200d";

    private Hosts() {}

    /**
     * The host as a URL has it. It throws if the text is no host.
     *
     * @param isWeb whether the scheme's hosts are domain names, rather than opaque text
     */
    public static String canonical(String host, boolean isWeb) {
        if (host.startsWith("[")) {
            return "[" + ipv6Text(ipv6(host)) + "]";
        }
        String name = isWeb ? ascii(Percent.decode(host)) : Percent.OPAQUE.encode(host);
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean isUsual = c >= 'a' && c <= 'z';
            if (!isUsual && (c < ' ' || c == 0x7f || FORBIDDEN.indexOf(c) >= 0 || (isWeb && c == '%'))) {
                throw ParsedUrl.invalid("its host holds a character that no host may have");
            }
        }
        return isWeb ? ipv4OrName(name) : name;
    }

    private static String ascii(String name) {
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            throw ParsedUrl.invalid(name.isEmpty() ? "it has no host" : "its host is too long");
        }
        boolean isAscii = true;
        for (int i = 0; i < name.length(); i++) {
            isAscii &= name.charAt(i) < 0x80;
        }
        if (!isAscii && name.chars().anyMatch(c -> DEVIATIONS.indexOf(c) >= 0)) {
            throw ParsedUrl.invalid("its host has a sharp s, a final sigma or a joiner; write it in its xn-- form");
        }
        try {
            String ascii = isAscii ? name : IDN.toASCII(name, IDN.ALLOW_UNASSIGNED);
            return ascii.toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw ParsedUrl.invalid("its host is not a domain name");
        }
    }

    /** A host that ends in a number is an address, whose parts may be octal or hex and whose last fills the rest. */
    private static String ipv4OrName(String name) {
        String dotted = name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
        String last = dotted.substring(dotted.lastIndexOf('.') + 1);
        if (last.isEmpty()
                || !Character.isDigit(last.charAt(0))
                || (ipv4Part(last) < 0 && !last.chars().allMatch(Character::isDigit))) {
            return name;
        }
        String[] parts = dotted.split("\\.", -1);
        long address = 0;
        for (int i = 0; i < parts.length; i++) {
            long part = ipv4Part(parts[i]);
            int bits = i == parts.length - 1 ? 32 - 8 * i : 8;
            if (parts.length > 4 || part < 0 || part >= 1L << bits) {
                throw ParsedUrl.invalid("its host is not an IPv4 address");
            }
            address = address << bits | part;
        }
        return (address >> 24) + "." + (address >> 16 & 0xff) + "." + (address >> 8 & 0xff) + "." + (address & 0xff);
    }

    /** The number, capped just above 32 bits, or -1 if it is none. */
    private static long ipv4Part(String part) {
        int radix = part.startsWith("0x") ? 16 : part.startsWith("0") ? 8 : 10;
        long number = part.isEmpty() ? -1 : 0;
        for (int i = radix == 16 ? 2 : 0; i < part.length() && number >= 0; i++) {
            int digit = Character.digit(part.charAt(i), radix);
            number = digit < 0 ? -1 : Math.min(1L << 32, number * radix + digit);
        }
        return number;
    }

    private static byte[] ipv6(String bracketed) {
        try {
            // With brackets and a colon, the JDK parses a literal and never asks a name server.
            if (!bracketed.matches("\\[[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]{1,45}]")) {
                throw new UnknownHostException();
            }
            byte[] address = InetAddress.getByName(bracketed).getAddress();
            return address.length == 4
                    ? ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, address).array()
                    : address;
        } catch (UnknownHostException | IllegalArgumentException e) {
            throw ParsedUrl.invalid("its host is not an IPv6 address");
        }
    }

    /** The short spelling of an IPv6 address, in which the first longest run of zeros is left out. */
    public static String ipv6Text(byte[] address) {
        List<String> groups = new ArrayList<>();
        int gapEnd = 0;
        int gap = 1;
        int zeros = 0;
        for (int i = 0; i < 8; i++) {
            int group = ByteBuffer.wrap(address).getChar(2 * i);
            groups.add(Integer.toHexString(group));
            zeros = group == 0 ? zeros + 1 : 0;
            if (zeros > gap) {
                gap = zeros;
                gapEnd = i + 1;
            }
        }
        return gapEnd == 0
                ? String.join(":", groups)
                : String.join(":", groups.subList(0, gapEnd - gap)) + "::"
                        + String.join(":", groups.subList(gapEnd, 8));
    }
}
