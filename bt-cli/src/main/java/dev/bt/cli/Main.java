package dev.bt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Locale;

/** The entry point. It runs a script itself, since loading the argument parser would double the start-up time. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        // The log's times and Tomcat's figures would otherwise be written in the digits of the system's language.
        Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
        LogFormat.install();
        int status;
        try {
            status = namesOnlyAScript(args) ? RunCommand.run(args[args.length - 1]) : Commands.execute(args);
        } catch (RuntimeException | Error e) {
            status = Failures.report(e);
        }
        System.exit(status);
    }

    private static boolean namesOnlyAScript(String[] args) {
        return switch (args.length) {
            case 1 -> args[0].endsWith(".bt") && !args[0].startsWith("-");
            case 2 -> (args[0].equals("run") || args[0].equals("-c")) && !args[1].startsWith("-");
            default -> false;
        };
    }
}
