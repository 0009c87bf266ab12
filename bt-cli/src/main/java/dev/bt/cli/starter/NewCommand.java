package dev.bt.cli.starter;

import dev.bt.cli.support.Failures;
import dev.bt.cli.support.SiteFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code bt new DIR}. */
@Command(name = "new", description = "Write a small working site to start from.")
public final class NewCommand implements Callable<Integer> {
    private static final List<String> FILES = List.of(
            "WEB-INF/web.xml",
            "_app.bt",
            "_error.bt",
            "_startup.bt",
            "_migrations/001_products.sql",
            "_tests/products_test.bt",
            "_views/error.bt",
            "_views/layout.bt",
            "_views/product.bt",
            "_views/products.bt",
            "static/site.css");

    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        try {
            requireEmpty();
            for (String name : FILES) {
                Path file = folder.toAbsolutePath().resolve(name);
                Files.createDirectories(file.getParent());
                try (InputStream content = Objects.requireNonNull(NewCommand.class.getResourceAsStream(name))) {
                    Files.copy(content, file);
                }
            }
        } catch (FileSystemException e) {
            throw new IOException("cannot write " + e.getFile() + ": " + Failures.reason(e), e);
        }
        System.out.print("""
                Made a site in %s. Its routes are in _app.bt. Next:
                  bt test %2$s
                  bt serve %2$s --dev
                """.formatted(folder, folder.toString().contains(" ") ? "\"" + folder + "\"" : folder));
        return 0;
    }

    /** Hidden entries, such as {@code .git}, are no obstacle. */
    private void requireEmpty() throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> entries = Files.list(SiteFolder.require(folder))) {
                if (entries.anyMatch(
                        entry -> !String.valueOf(entry.getFileName()).startsWith("."))) {
                    throw new IOException(folder + " is not empty; name a new or empty folder");
                }
            }
        }
    }
}
