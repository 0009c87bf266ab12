package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.client.Names;
import dev.bt.internal.lib.url.Hosts;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.text.HostText;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads and writes socket addresses. */
final class Addresses {
    /** Reserved for documentation, so only the default route leads there. */
    private static final InetSocketAddress FAR_AWAY = new InetSocketAddress("192.0.2.1", 9);

    private Addresses() {}

    static String required(BtObject config, String key) {
        String text = config.textOr(key, "");
        if (text.isBlank()) {
            throw new Fault("the socket's settings need the key '" + key + "'");
        }
        return text;
    }

    static int port(Object value) {
        return Octets.unsigned(value instanceof Nil ? "" : value, 0, 0xffff, "a port");
    }

    /** Looks up {@code host:port}. */
    static InetSocketAddress parse(String address, Run run) throws IOException {
        int colon = address.lastIndexOf(':');
        if (colon < 1) {
            throw new Fault("an address must be written as host:port, found '" + address + "'");
        }
        int port = port(address.substring(colon + 1));
        return new InetSocketAddress(preferringIpv4(address.substring(0, colon), run), port);
    }

    static InetAddress preferringIpv4(String host, Run run) throws IOException {
        InetAddress[] all = Names.lookUp(host, Long.MAX_VALUE, run);
        return Arrays.stream(all)
                .filter(Inet4Address.class::isInstance)
                .findFirst()
                .orElse(all[0]);
    }

    static StandardProtocolFamily familyOf(InetAddress address) {
        return address instanceof Inet4Address ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6;
    }

    static String ip(InetAddress address) {
        return address instanceof Inet4Address ? address.getHostAddress() : Hosts.ipv6Text(address.getAddress());
    }

    static String text(SocketAddress address) {
        InetSocketAddress socket = (InetSocketAddress) address;
        return HostText.withPort(ip(socket.getAddress()), socket.getPort());
    }

    /** The local address of the default route, or null if there is none. Choosing a route sends nothing. */
    static @Nullable String ofDefaultRoute() {
        try (DatagramChannel probe = DatagramChannel.open(StandardProtocolFamily.INET)) {
            return ip(((InetSocketAddress) probe.connect(FAR_AWAY).getLocalAddress()).getAddress());
        } catch (IOException noRoute) {
            return null;
        }
    }
}
