package dev.bt.cli;

import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.platform.SourceFiles;
import dev.bt.internal.platform.Units;
import dev.bt.internal.platform.Wiring;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Program;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.internal.syntax.TemplatePart;
import dev.bt.servlet.internal.route.Templates;
import dev.bt.spi.Settings;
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
        Settings settings = new Wiring(List.of()).settings(Map.of(), System.getenv());
        Platform platform = new Wiring(List.of()).platform(settings, Map.of(), List.of(), System.out);
        try (platform) {
            List<Declaration> builtins = platform.builtins().declarations();
            // Deeply nested source needs the stack of a script thread.
            FutureTask<Boolean> checking =
                    new FutureTask<>(() -> files.forEach(file -> check(file, builtins, settings)), true);
            platform.newThread("bt-check", checking).start();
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
                    error(Failures.describe(SourceFiles.unreadable(file.toString(), failure)));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** An unreadable file may be one, and checking it reports why it cannot be read. */
    private static boolean mayBeTemplate(Path file) {
        try {
            return Templates.isTemplate(file);
        } catch (IOException e) {
            return true;
        }
    }

    private void check(Path file, List<Declaration> builtins, Settings settings) {
        try {
            String name = file.toString();
            Program program = Parser.parseFile(Source.decode(name, SourceFiles.read(file, name)));
            List<Expr> nodes = Nodes.under(program.body(), node -> true);
            reportMalformedTags(nodes);
            for (String warning : new RejectedCalls(builtins, settings, nodes).in(program)) {
                warnings++;
                System.err.println(warning);
            }
            Units.of(program);
        } catch (SyntaxError | Fault e) {
            error(Failures.describe(e));
        }
    }

    private void reportMalformedTags(List<Expr> nodes) {
        for (Expr node : nodes) {
            if (node instanceof Expr.Template template) {
                for (TemplatePart part : template.parts()) {
                    if (part instanceof TemplatePart.Malformed tag) {
                        error(tag.error().getMessage());
                    }
                }
            }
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
