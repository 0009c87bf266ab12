package dev.bt.cli;

import dev.bt.cli.check.CheckCommand;
import dev.bt.cli.lsp.LspCommand;
import dev.bt.cli.run.RunCommand;
import dev.bt.cli.serve.ServeCommand;
import dev.bt.cli.starter.NewCommand;
import dev.bt.cli.support.Failures;
import dev.bt.cli.testing.TestCommand;
import dev.bt.cli.war.WarCommand;
import dev.bt.spi.text.Spelling;
import java.io.File;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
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
        customSynopsis = {"bt COMMAND [ARGUMENTS]", "       bt [-c] FILE [ARG...]"},
        description = "Runs BT scripts and serves BT sites. With no arguments, it runs main.bt.",
        subcommands = {
            NewCommand.class,
            RunCommand.class,
            ServeCommand.class,
            CheckCommand.class,
            LspCommand.class,
            TestCommand.class,
            WarCommand.class
        })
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

    @Parameters(index = "0", arity = "0..1", paramLabel = "FILE", description = "A script to run.")
    @Nullable
    String file;

    @Parameters(index = "1..*", hidden = true)
    List<String> arguments = new ArrayList<>();

    static int execute(String... args) {
        CommandLine parser = new CommandLine(new Commands())
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((mistake, ignored) -> reportUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure));
        parser.setCaseInsensitiveEnumValuesAllowed(true);
        String release = Commands.class.getPackage().getImplementationVersion();
        parser.getCommandSpec().version("bt " + Objects.requireNonNullElse(release, "(unpackaged)"));
        // What follows a script's name is the script's, even if it looks like an option.
        parser.getCommandSpec().parser().stopAtPositional(true);
        Objects.requireNonNull(parser.getSubcommands().get("run")).setStopAtPositional(true);
        return parser.execute(args);
    }

    @Override
    public Integer call() {
        if (file == null) {
            throw new ParameterException(new CommandLine(this), "Missing required parameter: 'FILE'");
        }
        if (!arguments.isEmpty() && !new File(file).exists()) {
            CommandLine parser = new CommandLine(this);
            throw new ParameterException(
                    parser,
                    "'" + file + "' is neither a command nor a file"
                            + Spelling.suggestion(file, parser.getSubcommands().keySet()));
        }
        return RunCommand.run(file, arguments);
    }

    private static int reportUsage(ParameterException mistake) {
        System.err.println("bt: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, System.err);
        System.err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return CommandLine.ExitCode.USAGE;
    }
}
