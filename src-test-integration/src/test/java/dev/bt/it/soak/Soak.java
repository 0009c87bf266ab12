package dev.bt.it.soak;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program behind {@code ./soak}. */
@Command(name = "soak [--jdk HOME]", description = "Wears BT out on loopback, and exits with 1 if a promise breaks.")
public final class Soak implements Callable<Integer> {
    /** Each scenario, with the seconds that it takes by default if it has no count. */
    enum Kind {
        OVERLOAD(300),
        RUNAWAYS(0),
        CHURN(0),
        RELEASES(0),
        REDEPLOYS(0),
        SOCKETS(0),
        PAYARA(0),
        FUZZ(180);

        private final int seconds;

        Kind(int seconds) {
            this.seconds = seconds;
        }

        Scenario scenario() {
            return switch (this) {
                case OVERLOAD -> new Overload();
                case RUNAWAYS -> new Runaways();
                case CHURN -> new Churn();
                case RELEASES -> new Releases();
                case SOCKETS -> new SocketStorm();
                case REDEPLOYS -> new Redeploys();
                case PAYARA -> new Payara();
                case FUZZ -> new Fuzz();
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a scenario may take beyond its duration before it counts as hung. */
    private static final Duration GRACE = Duration.ofMinutes(30);

    @Parameters(paramLabel = "SCENARIO", description = "Any of ${COMPLETION-CANDIDATES}; by default all.")
    private List<Kind> kinds = List.of(Kind.values());

    @Option(names = "--seconds", description = "The length of overload (300) and of fuzz (180).")
    private @Nullable Integer seconds;

    @Option(names = "--seed", description = "For the random choices; by default a new one.")
    private long seed = System.currentTimeMillis();

    @Option(names = "--brief", description = "Use the small counts of the build, and judge no times.")
    private boolean isBrief;

    @Option(names = "--help", usageHelp = true, description = "Show this text.")
    boolean wantsHelp;

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Soak()).execute(arguments));
    }

    @Override
    public Integer call() {
        System.out.println("Java " + Runtime.version() + ", seed " + seed);
        int failures = 0;
        for (Kind kind : kinds) {
            Duration duration = Duration.ofSeconds(Objects.requireNonNullElse(seconds, kind.seconds));
            Trial trial = new Trial(kind.toString(), !isBrief, duration, seed);
            FutureTask<Boolean> running = new FutureTask<>(() -> {
                kind.scenario().run(trial);
                return true;
            });
            new Thread(running).start();
            try {
                running.get(duration.plus(GRACE).toSeconds(), TimeUnit.SECONDS);
            } catch (ExecutionException | InterruptedException | TimeoutException e) {
                trial.check(false, "the scenario did not finish: " + e);
                e.printStackTrace();
            }
            failures += trial.failures().size();
        }
        System.out.println(failures == 0 ? "Every check held." : failures + " checks failed.");
        return failures == 0 ? 0 : 1;
    }
}
