package dev.bt.internal.lib.http;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Names;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/** Looks names up within the time of the call that needs them. */
final class Resolver extends SystemDefaultDnsResolver {
    /** The library tells a resolver nothing of the request that it serves. */
    static final ThreadLocal<Call> CALL = new ThreadLocal<>();

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        Call call = CALL.get();
        try {
            return Names.lookUp(host, call.ownMillis(), call.run());
        } catch (SocketTimeoutException e) {
            throw call.timedOut();
        }
    }
}
