package dev.bt.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The grammar of the command line. */
@Command(
        name = "bt",
        customSynopsis = {"bt COMMAND [ARGUMENTS]", "       bt [-c] FILE"},
        description = "Runs BT scripts and serves BT sites.",
        subcommands = {RunCommand.class, ServeCommand.class, CheckCommand.class, WarCommand.class})
final class Commands implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-v", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Option(names = "-c", hidden = true)
    boolean runFlag;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A script to run.")
    @Nullable
    String file;

    static int execute(String[] args) {
        CommandLine parser = new CommandLine(new Commands())
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((mistake, ignored) -> reportUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure));
        String release = Commands.class.getPackage().getImplementationVersion();
        parser.getCommandSpec().version("bt " + Objects.requireNonNullElse(release, "(unpackaged)"));
        return parser.execute(args.length == 0 ? new String[] {"--help"} : args);
    }

    @Override
    public Integer call() {
        if (file == null) {
            throw new ParameterException(new CommandLine(this), "Missing required parameter: 'FILE'");
        }
        return RunCommand.run(file);
    }

    private static int reportUsage(ParameterException mistake) {
        System.err.println("bt: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, System.err);
        System.err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return CommandLine.ExitCode.USAGE;
    }
}
