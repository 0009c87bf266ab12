package dev.bt.it.harness;

import dev.bt.testing.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Tomcat distribution as people download it, run by its own script on a free loopback port. */
public final class StockTomcat implements AutoCloseable {
    private final Path distribution = Checkout.fetched("stock-tomcat");
    private final Path base = Folders.temporary();
    private final Map<String, String> environment = new HashMap<>();
    private @Nullable ChildProcess process;
    private int port;

    public StockTomcat() {
        Folders.copy(distribution.resolve("conf"), base.resolve("conf"));
        base.resolve("temp").toFile().mkdir();
        base.resolve("webapps").toFile().mkdir();
        edit("conf/server.xml", "port=\"8005\"", "port=\"-1\"");
        edit("conf/server.xml", "port=\"8080\"", "port=\"0\" address=\"127.0.0.1\"");
        // Tomcat looks for new and changed WARs this many seconds apart.
        edit("conf/server.xml", "<Engine ", "<Engine backgroundProcessorDelay=\"1\" ");
    }

    /** {@code CATALINA_BASE}, which holds {@code conf}, {@code lib} and {@code webapps}. */
    public Path base() {
        return base;
    }

    /** Replaces text in a file under {@link #base}. */
    public StockTomcat edit(String path, String text, String replacement) {
        try {
            String content = Files.readString(base.resolve(path));
            if (!content.contains(text)) {
                throw new IllegalArgumentException(path + " does not hold " + text);
            }
            Folders.write(base.resolve(path), content.replace(text, replacement));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public StockTomcat environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Deploys a WAR or a folder under that file name, in one step, so that a running Tomcat sees it whole. */
    public StockTomcat deploy(Path webapp, String name) {
        Path staged = base.resolve("temp").resolve(name);
        Folders.copy(webapp, staged);
        try {
            Files.move(staged, base.resolve("webapps").resolve(name), StandardCopyOption.ATOMIC_MOVE);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns once the webapps are deployed. A stopped Tomcat can start again, on another port. */
    public StockTomcat start() {
        ProcessBuilder command =
                new ProcessBuilder("sh", distribution.resolve("bin/catalina.sh").toString(), "run");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("CATALINA_BASE", base.toString());
        command.environment().put("CATALINA_OPTS", String.join(" ", ChildProcess.FRUGAL_JVM) + " -Duser.language=en");
        command.environment().putAll(environment);
        discardProcess();
        process = new ChildProcess(command);
        process.awaitOutput("Server startup in");
        port = Integer.parseInt(
                process.awaitOutput("http-nio-127.0.0.1-auto-1-(\\d+)").group(1));
        return this;
    }

    /** Gives the log, and stops or kills the server. */
    public ChildProcess process() {
        if (process == null) {
            throw new IllegalStateException("Tomcat has not been started");
        }
        return process;
    }

    public int port() {
        return port;
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    public Client client(String contextPath) {
        return new Client(url(contextPath));
    }

    @Override
    public void close() {
        discardProcess();
        Folders.delete(base);
    }

    private void discardProcess() {
        if (process != null) {
            process.close();
        }
    }
}
