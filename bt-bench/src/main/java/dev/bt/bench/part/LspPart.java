package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Scratch;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The time from an edit of a long file to its findings, through a real {@code bt lsp}. */
final class LspPart implements Part {
    private static final int WARM_UP = 100;
    private static final int EDITS = 100;
    private static final int TARGET_MS = 100;

    @Override
    public void run(Options options) throws IOException {
        Process server = Programs.builder(List.of(Programs.JAVA, "-jar", Programs.cliJar(), "lsp"))
                .redirectErrorStream(false)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Scratch scratch = Scratch.create()) {
            scratch.write("_lib.bt", "fn money(n) { n.format_number(2) }\n");
            for (int i = 0; i < 100; i++) {
                scratch.write("page" + i + ".bt", "include_once '_lib.bt'\n" + CheckPart.functions(4));
            }
            String document = "\"uri\":\"" + scratch.write("long.bt", "").toUri() + "\"";
            String code = ("include_once '_lib.bt'\n" + CheckPart.functions(200))
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n");
            exchange(server, "\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}", "capabilities");
            exchange(
                    server,
                    "\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{" + document
                            + ",\"languageId\":\"bt\",\"version\":0,\"text\":\"\"}}",
                    "diagnostics");
            List<Double> millis = new ArrayList<>();
            for (int edit = 1; edit <= WARM_UP + EDITS; edit++) {
                long start = System.nanoTime();
                exchange(
                        server,
                        "\"method\":\"textDocument/didChange\",\"params\":{\"textDocument\":{" + document
                                + ",\"version\":" + edit + "},\"contentChanges\":[{\"text\":\"" + code + "unknown"
                                + edit + "()\"}]}",
                        "unknown" + edit);
                if (edit > WARM_UP) {
                    millis.add(Timing.millisSince(start));
                }
            }
            new Table(
                            "Language server",
                            "From an edit of a 2,000-line file, in a site of 100 others, to its findings.",
                            List.of("Median ms", "Slowest ms"))
                    .row(Table.under(Timing.median(millis), TARGET_MS), Table.number(Collections.max(millis)));
        } finally {
            server.destroy();
        }
    }

    private static void exchange(Process server, String members, String expected) throws IOException {
        byte[] message = ("{\"jsonrpc\":\"2.0\"," + members + "}").getBytes(StandardCharsets.UTF_8);
        server.getOutputStream()
                .write(("Content-Length: " + message.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().write(message);
        server.getOutputStream().flush();
        StringBuilder header = new StringBuilder();
        while (header.indexOf("\r\n\r\n") < 0) {
            int next = server.getInputStream().read();
            if (next < 0) {
                throw new BenchFailure("bt lsp has ended");
            }
            header.append((char) next);
        }
        String answer = new String(
                server.getInputStream()
                        .readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", ""))),
                StandardCharsets.UTF_8);
        if (!answer.contains(expected)) {
            throw new BenchFailure("bt lsp answered " + answer);
        }
    }
}
