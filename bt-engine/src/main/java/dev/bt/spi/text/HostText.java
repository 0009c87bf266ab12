package dev.bt.spi.text;

/** How a host stands beside a port. */
public final class HostText {
    private HostText() {}

    /** {@code host:port}, with an IPv6 address in brackets. */
    public static String withPort(String host, int port) {
        boolean isBareIpv6 = host.contains(":") && !host.startsWith("[");
        return (isBareIpv6 ? "[" + host + "]" : host) + ":" + port;
    }

    /** The host without the brackets of an IPv6 address. */
    public static String bare(String host) {
        return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
    }
}
