package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;

/** Runs the chosen parts. Tables go to standard output, and progress to standard error. */
public final class Benchmarks {
    private Benchmarks() {}

    private static Map<String, Part> parts() {
        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("scripts", new ScriptsPart());
        parts.put("builtins", new BuiltinsPart());
        parts.put("csv", new CsvPart());
        parts.put("pages", new PagesPart());
        parts.put("databases", new DatabasesPart());
        parts.put("routes", new RoutesPart());
        parts.put("components", new ComponentsPart());
        parts.put("waiting", new WaitingPart());
        parts.put("lending", new LendingPart());
        parts.put("spring", new SpringPart());
        parts.put("host", new HostCallsPart());
        parts.put("edit", new EditPart());
        parts.put("startup", new StartupPart());
        parts.put("check", new CheckPart());
        parts.put("lsp", new LspPart());
        parts.put("memory", new MemoryPart());
        parts.put("scale", new ScalePart());
        parts.put("concurrency", new ConcurrencyPart());
        parts.put("sockets", new SocketsPart());
        return parts;
    }

    public static void main(String[] arguments) throws Exception {
        Options options = new Options();
        CommandLine line = new CommandLine(options);
        Map<String, Part> parts = parts();
        line.getCommandSpec().usageMessage().footer("Parts: " + String.join(", ", parts.keySet()));
        try {
            line.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(line.getParseResult())) {
                return;
            }
            Options.requireKnown("part", options.parts, parts.keySet());
            Options.requireKnown("peer", options.peers, Options.PEERS);
            System.out.printf(
                    "%d processors, %s %s, JDK %s%n",
                    Runtime.getRuntime().availableProcessors(),
                    System.getProperty("os.name"),
                    System.getProperty("os.arch"),
                    System.getProperty("java.version"));
            for (Map.Entry<String, Part> part : parts.entrySet()) {
                if (options.parts.isEmpty() || options.parts.contains(part.getKey())) {
                    part.getValue().run(options);
                }
            }
        } catch (CommandLine.ParameterException | BenchFailure e) {
            System.err.println("bench: " + e.getMessage());
            System.exit(1);
        }
    }
}
