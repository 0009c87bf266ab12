package dev.bt.cli.testing;

import dev.bt.cli.support.Failures;
import dev.bt.cli.support.SiteFolder;
import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bt test [DIR]}. */
@Command(name = "test", description = "Run the *_test.bt files of a site.", sortOptions = false)
public final class TestCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The site, or one test file. Default: this folder.")
    Path target = Path.of(".");

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    @Nullable
    Path junit;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The longest that one test may take. Default: ${DEFAULT-VALUE}.")
    int timeoutSeconds = 120;

    /** The log manager holds loggers weakly, and would forget the level with them. */
    private @Nullable Logger engineLog;

    private final TestReport report = new TestReport();

    @Override
    public Integer call() throws IOException {
        if (timeoutSeconds < 1) {
            throw new IOException("--timeout must be 1 or more, but is " + timeoutSeconds);
        }
        boolean isFile = Files.isRegularFile(target);
        Path folder = SiteFolder.require(isFile ? target.toAbsolutePath().resolveSibling("") : target);
        // Each file starts the site anew, which would announce itself every time.
        engineLog = Logger.getLogger("dev.bt");
        engineLog.setLevel(Level.WARNING);
        for (Path file : isFile ? List.of(folder.resolve(target.getFileName())) : testFiles(folder)) {
            run(file, Project.text(folder.relativize(file)), siteOf(file, folder));
        }
        if (report.results().isEmpty()) {
            System.err.println("bt: no test ran. A test is a call of test() in a file whose name ends in _test.bt");
        }
        boolean hasPassed = report.finish();
        if (junit != null) {
            JunitXml.write(report.results(), junit);
        }
        return hasPassed ? 0 : Failures.STATUS;
    }

    private static Set<Path> testFiles(Path folder) throws IOException {
        Set<Path> files = new TreeSet<>();
        SiteFolder.walkSources(
                folder,
                (file, attributes) -> {
                    if (UrlPaths.isTest(file.toString())) {
                        files.add(file);
                    }
                },
                unreadable -> {
                    throw new UncheckedIOException(unreadable);
                });
        return files;
    }

    /** A folder with a {@code web.xml} is surely a site, wherever the command was aimed. */
    private static Path siteOf(Path file, Path otherwise) {
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("WEB-INF/web.xml"))) {
                return folder;
            }
        }
        return otherwise;
    }

    private void run(Path file, String label, Path folder) {
        report.line(label);
        SiteUnderTest site = new SiteUnderTest(report.console());
        Thread cleanUp = new Thread(site::close, "bt-shutdown");
        Runtime.getRuntime().addShutdownHook(cleanUp);
        try (site) {
            new TestFile(site.start(folder), label, timeoutSeconds, report::add).execute(file);
        } catch (Fault cannotStart) {
            report.add(new TestResult(
                    label, TestFile.OUTSIDE_TESTS, Duration.ZERO, String.valueOf(cannotStart.getMessage())));
        }
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
}
