package dev.bt.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of {@code wrk}, which goes on in the background until it is asked for a figure. */
public final class Load {
    private static final Pattern RATE = Pattern.compile("Requests/sec:\\s+([\\d.]+)");
    private static final Pattern P99 = Pattern.compile("99%\\s+([\\d.]+)(us|ms|s)");
    private static final Pattern ERRORS = Pattern.compile("(?:connect|read|write|timeout|3xx responses:) (\\d+)");
    private static final Map<String, Double> MILLIS = Map.of("us", 0.001, "ms", 1.0, "s", 1000.0);

    private final Process wrk;
    private String report = "";

    /** @param arguments the URL, and whatever else goes on to wrk */
    public Load(int clients, int seconds, List<String> arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("wrk", "-t1", "-c" + clients, "-d" + seconds, "--timeout", "30s", "--latency"));
        command.addAll(arguments);
        wrk = Programs.builder(command).redirectErrorStream(true).start();
    }

    /** Waits for the end. */
    public String report() throws IOException {
        if (report.isEmpty()) {
            report = new String(wrk.getInputStream().readAllBytes(), UTF_8);
        }
        return report;
    }

    public double rate() throws IOException {
        return Double.parseDouble(find(RATE).group(1));
    }

    /** The 99th percentile of the latency; infinite if there was no answer. */
    public double p99Millis() throws IOException {
        Matcher p99 = find(P99);
        return rate() == 0
                ? Double.POSITIVE_INFINITY
                : Double.parseDouble(p99.group(1)) * MILLIS.getOrDefault(p99.group(2), Double.NaN);
    }

    /** Failed connections, and answers with an error's status. */
    public long errors() throws IOException {
        return ERRORS.matcher(report())
                .results()
                .mapToLong(count -> Long.parseLong(count.group(1)))
                .sum();
    }

    private Matcher find(Pattern figure) throws IOException {
        Matcher found = figure.matcher(report());
        if (!found.find()) {
            throw new BenchFailure("wrk failed:\n" + report);
        }
        return found;
    }
}
