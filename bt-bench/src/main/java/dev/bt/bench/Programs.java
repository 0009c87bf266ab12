package dev.bt.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the programs that are measured. */
public final class Programs {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    public static final String LAUNCHER = Options.HOME.resolveSibling("bt").toString();

    private Programs() {}

    public static String cliJar() {
        return Path.of(LAUNCHER).resolveSibling("bt-cli/target/bt.jar").toString();
    }

    /** A program that the launcher has found or installed, and named in that variable. */
    public static String installed(String variable) {
        String path = System.getenv(variable);
        if (path == null || path.isEmpty()) {
            throw new BenchFailure(variable + " is not set; start the benchmarks with bt-bench/run");
        }
        return path;
    }

    /** The command for a JVM of its own, with no flags but these. */
    public static List<String> java(List<String> flags, Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        return command;
    }

    /** The command for the PHP program that the variable names, with its JIT on. */
    public static List<String> php(String variable, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                installed(variable),
                "-dopcache.jit=tracing",
                "-dopcache.jit_buffer_size=64M",
                "-dopcache.file_update_protection=0"));
        command.addAll(List.of(arguments));
        return command;
    }

    public static ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("TZ", "UTC");
        return builder;
    }

    /** Runs a command to its end, and gives its standard output. */
    public static String output(List<String> command) throws IOException, InterruptedException {
        Process process =
                builder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new BenchFailure(command.get(0) + " ended with status " + process.exitValue() + "\n" + output);
        }
        return output;
    }
}
