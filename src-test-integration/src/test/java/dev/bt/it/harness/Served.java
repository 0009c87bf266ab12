package dev.bt.it.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code bt serve} in a process of its own. */
public record Served(ChildProcess process, int port) implements AutoCloseable {
    /** Starts it with options for the JVM, such as its heap and {@code -DBT_...} settings */
    public static Served start(Path site, String... options) {
        List<String> jvm = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
        jvm.addAll(List.of(options));
        ChildProcess process = new ChildProcess(ChildProcess.btMain(jvm, "serve", site.toString(), "--port", "0"));
        return new Served(
                process,
                Integer.parseInt(process.awaitOutput("Serving .*:(\\d+)/\n").group(1)));
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public Reply get(String path) {
        return new Client(url()).get(path);
    }

    public RawConnection connect() {
        return new RawConnection(port);
    }

    /** Stops it gently, so that it deletes its temporary folder. */
    @Override
    public void close() {
        try (process) {
            process.stop();
        }
    }
}
