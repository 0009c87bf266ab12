package dev.bt.cli.check;

import dev.bt.cli.support.Failures;
import dev.bt.servlet.internal.route.TemplateFiles;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.FileChecker;
import dev.bt.spi.tools.Finding;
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
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code bt check PATH...}. */
@Command(name = "check", description = "Find mistakes in scripts and templates without running them.")
public final class CheckCommand implements Callable<Integer> {

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, or a folder to search.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--strict", description = "Fail on warnings too.")
    boolean strict;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, or json for tools.")
    String format = "text";

    @Mixin
    HostNames host = new HostNames();

    private final CheckReport report = new CheckReport();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!format.equals("text") && !format.equals("json")) {
            throw new ParameterException(
                    new CommandLine(this), "--format must be text or json, but is '" + format + "'");
        }
        Set<Path> files = new TreeSet<>();
        for (Path path : paths) {
            collect(path, files);
        }
        List<Path> folders = paths.stream().filter(Files::isDirectory).toList();
        try (ScriptRuntime runtime = ToolEngine.start()) {
            FileChecker checker = new FileChecker(runtime, ToolEngine.setup(host.names));
            // Deeply nested source needs the stack of a script thread.
            FutureTask<Map<Path, List<Finding>>> checking =
                    new FutureTask<>(() -> checker.check(files, folders, report::addUnreadable));
            runtime.newThread("bt-check", checking).start();
            checking.get().forEach(report::add);
        } catch (ExecutionException e) {
            return Failures.report(e.getCause() != null ? e.getCause() : e);
        }
        if (format.equals("json")) {
            report.printJson(System.out);
        } else {
            report.printText(System.out, System.err);
        }
        boolean fails =
                report.count(Finding.Severity.ERROR) > 0 || (strict && report.count(Finding.Severity.WARNING) > 0);
        return fails ? Failures.STATUS : 0;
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
                    report.addUnreadable(file, FileChecker.unreadable(file, failure));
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
}
