package dev.bt.internal.lib.client;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.spi.Deadline;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;

/** Looks host names up on another thread, since nothing ends the wait for a slow name server. */
public final class Names {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";

    /** What Java reads as an address, or refuses, without asking a name server. */
    private static final Pattern LITERAL = Pattern.compile("(?:" + OCTET + "\\.){3}" + OCTET + "|\\[?\\p{XDigit}*:.*");

    private Names() {}

    public static boolean isAddress(String host) {
        return LITERAL.matcher(host).matches();
    }

    /** Waits until the run's deadline, or for {@code millis} if that is sooner. */
    public static InetAddress[] lookUp(String host, long millis, Run run)
            throws UnknownHostException, SocketTimeoutException {
        if (isAddress(host)) {
            return InetAddress.getAllByName(host);
        }
        FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> InetAddress.getAllByName(host));
        run.platform().newThread("bt-dns", lookup).start();
        try (Cutoff cutoff = new Cutoff(run, millis, () -> lookup.cancel(false));
                Deadline.Wait ignored = run.deadline().beginWait()) {
            return lookup.get();
        } catch (ExecutionException e) {
            throw new UnknownHostException("the host name " + host + " cannot be resolved");
        } catch (CancellationException e) {
            run.deadline().checkClock();
            throw new SocketTimeoutException("looking up the host name timed out");
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
    }
}
