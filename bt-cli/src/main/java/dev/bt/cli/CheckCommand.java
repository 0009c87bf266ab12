package dev.bt.cli;

import dev.bt.cli.support.Failures;
import dev.bt.cli.testing.TestModule;
import dev.bt.servlet.internal.route.TemplateFiles;
import dev.bt.spi.Finding;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.host.FileChecker;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code bt check PATH...}. */
@Command(name = "check", description = "Compile scripts and templates without running them.")
final class CheckCommand implements Callable<Integer> {

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, or a folder to search.")
    List<Path> paths = new ArrayList<>();

    private int errors;
    private int warnings;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Set<Path> files = new TreeSet<>();
        for (Path path : paths) {
            collect(path, files);
        }
        Embedding engine = new Embedding(new TestModule());
        ScriptRuntime runtime =
                engine.start(engine.settings(Map.of(), System.getenv()), Map.of(), List.of(), System.out);
        try (runtime) {
            FileChecker checker = new FileChecker(runtime);
            // Deeply nested source needs the stack of a script thread.
            FutureTask<Boolean> checking = new FutureTask<>(() -> files.forEach(file -> check(file, checker)), true);
            runtime.newThread("bt-check", checking).start();
            checking.get();
        } catch (ExecutionException e) {
            return Failures.report(e.getCause() != null ? e.getCause() : e);
        }
        System.out.println(count(files.size(), "file") + " checked: " + count(errors, "error") + ", "
                + count(warnings, "warning"));
        return errors == 0 ? 0 : Failures.STATUS;
    }

    private void collect(Path path, Set<Path> files) throws IOException {
        if (!Files.isDirectory(path)) {
            files.add(path);
            return;
        }
        Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && (file.toString().endsWith(".bt") || mayBeTemplate(file))) {
                    files.add(file.normalize());
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (!(failure instanceof FileSystemLoopException)) {
                    error(Failures.describe(FileChecker.unreadable(file, failure)));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** An unreadable file may be one, and checking it reports why it cannot be read. */
    private static boolean mayBeTemplate(Path file) {
        try {
            return TemplateFiles.isTemplate(file);
        } catch (IOException e) {
            return true;
        }
    }

    private void check(Path file, FileChecker checker) {
        try {
            for (Finding finding : checker.check(file)) {
                if (finding.severity() == Finding.Severity.ERROR) {
                    error(finding.description());
                } else {
                    warnings++;
                    System.err.println(finding.description());
                }
            }
        } catch (Fault unreadable) {
            error(Failures.describe(unreadable));
        }
    }

    private void error(String message) {
        errors++;
        System.err.println(message);
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
