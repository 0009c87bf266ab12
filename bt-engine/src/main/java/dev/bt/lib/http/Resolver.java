package dev.bt.lib.http;

import dev.bt.lib.client.Call;
import dev.bt.lib.io.Cutoff;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/** Looks names up on another thread, since nothing ends the wait for a slow name server. */
final class Resolver extends SystemDefaultDnsResolver {
    /** The library tells a resolver nothing of the request that it serves. */
    static final ThreadLocal<Call> CALL = new ThreadLocal<>();

    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
        Call call = CALL.get();
        FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> super.resolve(host));
        call.run().platform().newThread("bt-dns", lookup).start();
        try (Cutoff cutoff = call.cutoff(() -> lookup.cancel(false))) {
            return lookup.get();
        } catch (ExecutionException e) {
            throw new UnknownHostException("the host name " + host + " cannot be resolved");
        } catch (InterruptedException e) {
            throw call.run().deadline().interrupted();
        }
    }
}
