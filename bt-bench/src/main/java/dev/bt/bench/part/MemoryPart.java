package dev.bt.bench.part;

import dev.bt.bench.Options;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import java.io.IOException;
import java.util.List;

/** The sample site under load in a small heap. */
final class MemoryPart implements Part {
    private static final List<String> PATHS = List.of("/", "/tour/", "/notes/", "/dashboard/");
    private static final int SECONDS = 4;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "The sample in a 64 MiB heap",
                "`bt serve` with `-Xmx64m`, under `wrk -t1 -c32` with no warm-up. One failed request stops the run.",
                List.of("Page", "Requests a second"));
        try (Server server = Server.ofSample("-Xmx64m -XX:+ExitOnOutOfMemoryError")) {
            for (String path : PATHS) {
                server.get(path);
                table.row("`" + path + "`", Table.number(server.load(path, options.scaled(SECONDS))));
            }
        }
    }
}
