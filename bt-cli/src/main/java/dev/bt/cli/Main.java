package dev.bt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.cli.run.RunCommand;
import dev.bt.cli.support.Failures;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The entry point. It runs a script itself, since loading the argument parser would double the start-up time. */
public final class Main {
    private static final String DEFAULT_SCRIPT = "main.bt";

    private Main() {}

    public static void main(String[] args) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        // The log's times and Tomcat's figures would otherwise be written in the digits of the system's language.
        Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
        LogFormat.install();
        int status;
        try {
            status = execute(args);
        } catch (RuntimeException | Error e) {
            status = Failures.report(e);
        }
        System.exit(status);
    }

    private static int execute(String[] args) {
        if (args.length == 0) {
            return new File(DEFAULT_SCRIPT).isFile()
                    ? RunCommand.run(DEFAULT_SCRIPT, List.of())
                    : Commands.execute("--help");
        }
        int script = args.length > 1 && (args[0].equals("run") || args[0].equals("-c")) ? 1 : 0;
        boolean namesScript = !args[script].startsWith("-") && (script == 1 || args[0].endsWith(".bt"));
        return namesScript
                ? RunCommand.run(args[script], List.of(Arrays.copyOfRange(args, script + 1, args.length)))
                : Commands.execute(args);
    }
}
