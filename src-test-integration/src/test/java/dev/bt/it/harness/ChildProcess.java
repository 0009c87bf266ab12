package dev.bt.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.cli.Main;
import dev.bt.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program that a test starts, with its standard output and error read as one text. */
public final class ChildProcess implements AutoCloseable {
    /** Makes a short-lived JVM start sooner and take less of the machine. */
    static final List<String> FRUGAL_JVM = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");

    private final Path folder = Folders.temporary();
    private final Path output = folder.resolve("output");
    private final Process process;

    public ChildProcess(ProcessBuilder command) {
        try {
            process = command.redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The command that runs a jar on the tests' own JDK. */
    public static ProcessBuilder javaJar(Path jar, String... arguments) {
        return java(FRUGAL_JVM, List.of("-jar", jar.toString()), arguments);
    }

    /** The command that runs a class of the tests in a JVM of its own. */
    public static ProcessBuilder javaMain(List<String> options, Class<?> main, String... arguments) {
        return java(options, List.of("-cp", System.getProperty("java.class.path"), main.getName()), arguments);
    }

    /** The command line from its classes. Its Tomcat would start Jetty's initializers if it could find them. */
    public static ProcessBuilder btMain(List<String> options, String... arguments) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !new File(entry).getName().startsWith("jetty-"))
                .collect(Collectors.joining(File.pathSeparator));
        return java(options, List.of("-cp", classPath, Main.class.getName()), arguments);
    }

    private static ProcessBuilder java(List<String> options, List<String> program, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(program);
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Runs the built command line in a folder. */
    public static ChildProcess bt(Path folder, String... arguments) {
        return new ChildProcess(javaJar(Checkout.cliJar(), arguments).directory(folder.toFile()));
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(output), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for output that matches, and fails if the program ends without it. */
    public Matcher awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex);
        try {
            Await.until(
                    "the program prints " + regex,
                    () -> !process.isAlive() || pattern.matcher(output()).find());
        } catch (AssertionError gaveUp) {
            throw new AssertionError(gaveUp.getMessage() + ":\n" + output(), gaveUp);
        }
        Matcher matcher = pattern.matcher(output());
        if (!matcher.find()) {
            throw new AssertionError("The program ended without printing " + regex + ":\n" + output());
        }
        return matcher;
    }

    /** Waits for the program to end, and gives its status. */
    public int awaitExit() {
        Await.until("the program ends", () -> !process.isAlive());
        return process.exitValue();
    }

    public long pid() {
        return process.pid();
    }

    /** Sends SIGTERM, and does not wait. */
    public void signalStop() {
        process.destroy();
    }

    /** Asks the program to stop, as a service manager would, and gives its status. */
    public int stop() {
        process.destroy();
        return awaitExit();
    }

    /** Ends the program with no chance to clean up. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        kill();
        Folders.delete(folder);
    }
}
