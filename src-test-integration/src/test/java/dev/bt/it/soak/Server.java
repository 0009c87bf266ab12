package dev.bt.it.soak;

import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.servlet.BtFilter;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.websocket.server.WsSci;

/** Tomcat with BT and a {@link HostServlet}, in a JVM of its own so that it can be small and be measured. */
public final class Server implements AutoCloseable {
    /** The pool's counters and the JVM's resources after a full collection. Memory is in KiB. */
    record Vitals(Map<String, Long> figures) {
        long get(String name) {
            return Objects.requireNonNull(figures.get(name), name);
        }
    }

    private final Path home = Folders.temporary();
    private final Path site = home.resolve("site");
    private final ChildProcess process;
    private final int port;

    /** @param options for the JVM, settings included as system properties */
    Server(Trial trial, String... options) {
        write("ok.bt", "'ok'");
        List<String> flags = new ArrayList<>(List.of(options));
        flags.add("-XX:TieredStopAtLevel=" + trial.size(4, 1));
        process = new ChildProcess(ChildProcess.javaMain(flags, Server.class, home.toString()));
        port = Integer.parseInt(process.awaitOutput("listening on (\\d+)\\.").group(1));
    }

    /** Serves the folder {@code site} in {@code arguments[0]}. */
    public static void main(String[] arguments) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(arguments[0] + "/work");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("acceptCount", "1000");
        Context context = tomcat.addContext("", arguments[0] + "/site");
        Tomcat.addServlet(context, "host", new HostServlet()).addMapping("/host/*");
        context.addServletContainerInitializer(
                (unused, webapp) -> new BtFilter(Map.of(), List.of()).install(webapp), null);
        context.addServletContainerInitializer(new WsSci(), null);
        tomcat.start();
        System.out.println("listening on " + tomcat.getConnector().getLocalPort() + ".");
        tomcat.getServer().await();
    }

    Path write(String path, String text) {
        return Folders.write(site.resolve(path), text);
    }

    Reply get(String path) {
        return new Client("http://127.0.0.1:" + port).get(path);
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    RawConnection connect() {
        return new RawConnection(port);
    }

    Vitals vitals() {
        return new Vitals(get("/host/vitals")
                .body()
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> Long.parseLong(pair[1]))));
    }

    int temporaryFiles() {
        return Folders.filesUnder(home.resolve("work")).size();
    }

    /** Gives the server some seconds to let go, and checks that a figure is back within {@code slack}. */
    void checkReturn(Trial trial, Vitals before, String figure, long slack, String label) throws InterruptedException {
        long now = vitals().get(figure);
        for (int tries = 0; tries < trial.size(40, 120) && now > before.get(figure) + slack; tries++) {
            Thread.sleep(250);
            now = vitals().get(figure);
        }
        trial.check(
                now <= before.get(figure) + slack, label + ": " + before.get(figure) + " before, " + now + " after");
    }

    /** Checks that nothing in the log speaks of trouble in Java code, or of a heap that was really full. */
    void checkLog(Trial trial) {
        List<String> lines = process.output()
                .lines()
                .filter(line ->
                        line.matches(".*(internal error|ran out of memory|Exception|java\\.lang\\.\\w+Error).*"))
                .toList();
        trial.checkNone(lines, "Java exceptions in the log");
        if (!trial.failures().isEmpty()) {
            System.out.println("The server's log is in " + trial.keep(process.output()));
        }
    }

    @Override
    public void close() {
        process.close();
        Folders.delete(home);
    }
}
