package dev.bt.internal.lib.process;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.system.Environment;
import dev.bt.internal.lib.system.Machine;
import dev.bt.internal.value.Thrown;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything that decides how a program starts. A command changes only a fresh {@link #copy}. */
final class Launch {
    /** Where a child's standard streams lead. */
    enum Streams {
        DEFAULT,
        INHERITED,
        DISCARDED
    }

    private static final String DEFAULT_PATH = "/bin:/usr/bin";

    final String program;
    final List<String> arguments = new ArrayList<>();
    final Map<String, String> variables = new LinkedHashMap<>();
    boolean inheritsEnvironment = true;

    @Nullable
    Path directory;

    byte[] input = new byte[0];
    Streams streams = Streams.DEFAULT;
    int pipeLimit;

    Launch(String program, int pipeLimit) {
        this.program = program;
        this.pipeLimit = pipeLimit;
    }

    Launch copy() {
        Launch copy = new Launch(program, pipeLimit);
        copy.arguments.addAll(arguments);
        copy.variables.putAll(variables);
        copy.inheritsEnvironment = inheritsEnvironment;
        copy.directory = directory;
        copy.input = input;
        copy.streams = streams;
        return copy;
    }

    /** @param usual where output goes unless the script chose otherwise */
    Process start(Redirect usual, Run run) {
        Redirect output =
                streams == Streams.DEFAULT ? usual : streams == Streams.INHERITED ? Redirect.INHERIT : Redirect.DISCARD;
        if (output.equals(Redirect.INHERIT)) {
            run.output().flush();
        }
        Map<String, String> environment = Environment.of(run.platform()).variables(inheritsEnvironment);
        environment.putAll(variables);
        try {
            ProcessBuilder builder = new ProcessBuilder(passable(locate(environment.get("PATH"))))
                    .directory(directory == null ? null : directory.toFile())
                    .redirectInput(streams == Streams.INHERITED ? Redirect.INHERIT : Redirect.PIPE)
                    .redirectOutput(output)
                    .redirectError(output);
            for (String argument : arguments) {
                builder.command().add(passable(argument));
            }
            // Inherited variables are left in place, so that they keep their bytes whatever their encoding.
            Map<String, String> actual = builder.environment();
            actual.keySet().removeIf(name -> !environment.containsKey(name));
            for (Map.Entry<String, String> variable : environment.entrySet()) {
                if (!variable.getValue().equals(System.getenv(variable.getKey()))) {
                    actual.put(passable(variable.getKey()), passable(variable.getValue()));
                }
            }
            return builder.start();
        } catch (IOException e) {
            String reason = Objects.requireNonNullElse(e.getCause(), e).getMessage();
            throw Thrown.outside("process", "cannot start '" + program + "': " + reason, null);
        }
    }

    /** The JDK would search this process's {@code PATH} rather than the child's. */
    private String locate(@Nullable String path) throws IOException {
        if (program.contains("/")) {
            return program;
        }
        for (String folder : Environment.folders(path == null ? DEFAULT_PATH : path)) {
            for (String name : Machine.IS_WINDOWS ? List.of(program + ".exe", program) : List.of(program)) {
                File file = new File(folder.isEmpty() ? "." : folder, name);
                if (file.isFile() && file.canExecute()) {
                    return file.getAbsolutePath();
                }
            }
        }
        throw new IOException("no folder of PATH holds such a program");
    }

    /** The JDK would silently write a question mark for a character that the locale lacks. */
    private static String passable(String text) throws IOException {
        if (text.indexOf(0) >= 0) {
            throw new IOException("an argument or variable holds the character U+0000");
        }
        Charset charset = Runtime.version().feature() == 17
                ? Charset.defaultCharset()
                : Charset.forName(System.getProperty("native.encoding", "UTF-8"));
        if (!Machine.IS_WINDOWS && !charset.newEncoder().canEncode(text)) {
            throw new IOException(
                    "an argument or variable cannot be written in " + charset + "; start Java with LC_ALL=C.UTF-8");
        }
        return text;
    }
}
