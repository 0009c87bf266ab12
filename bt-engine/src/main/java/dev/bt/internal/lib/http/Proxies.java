package dev.bt.internal.lib.http;

import dev.bt.internal.lib.client.Names;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the proxy for a URL: the script's, or else the one that the environment names. */
final class Proxies {
    private static final Pattern SEPARATORS = Pattern.compile("[,\\s]+");
    private static final Pattern PREFIX_LENGTH = Pattern.compile("\\d{1,3}");

    private Proxies() {}

    static @Nullable Target choose(Target target, String chosen, Map<String, String> environment) {
        if (!chosen.isEmpty()) {
            return parse(chosen, "the proxy");
        }
        for (String name : new String[] {target.scheme() + "_proxy", "all_proxy"}) {
            String url = variable(environment, name);
            if (!url.isEmpty()) {
                boolean isExempt = isExempt(target.bareHost(), variable(environment, "no_proxy"));
                return isExempt ? null : parse(url, name.toUpperCase(Locale.ROOT));
            }
        }
        return null;
    }

    private static String variable(Map<String, String> environment, String name) {
        return environment
                .getOrDefault(name.toUpperCase(Locale.ROOT), environment.getOrDefault(name, ""))
                .strip();
    }

    private static Target parse(String url, String what) {
        try {
            return Target.parse(url.contains("://") ? url : "http://" + url);
        } catch (Fault | Thrown invalid) {
            throw new Fault(what + " is not usable: " + invalid.getMessage());
        }
    }

    /** Whether the list names the host, a domain above it, or a network that holds it. */
    private static boolean isExempt(String host, String list) {
        for (String entry : SEPARATORS.split(list.toLowerCase(Locale.ROOT), -1)) {
            String name =
                    entry.startsWith("*.") ? entry.substring(2) : entry.startsWith(".") ? entry.substring(1) : entry;
            if (name.equals("*") || name.equals(host) || (!name.isEmpty() && host.endsWith("." + name))) {
                return true;
            }
            int slash = name.indexOf('/');
            if (slash > 0 && isInNetwork(host, name.substring(0, slash), name.substring(slash + 1))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInNetwork(String host, String network, String prefixLength) {
        if (!Names.isAddress(host)
                || !Names.isAddress(network)
                || !PREFIX_LENGTH.matcher(prefixLength).matches()) {
            return false;
        }
        try {
            byte[] address = InetAddress.getByName(host).getAddress();
            byte[] base = InetAddress.getByName(network).getAddress();
            BigInteger difference = new BigInteger(1, address).xor(new BigInteger(1, base));
            return address.length == base.length
                    && difference.bitLength() <= address.length * Byte.SIZE - Integer.parseInt(prefixLength);
        } catch (UnknownHostException malformed) {
            return false;
        }
    }
}
