package dev.bt.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A web server on the loopback address, in processes of its own, with one visitor who keeps a cookie. */
public final class Server implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 120_000;

    private final Scratch work = Scratch.create();
    private final List<Process> processes = new ArrayList<>();
    private final Thread stopAtExit = new Thread(this::stop);
    private final int port;
    private String cookie = "";

    private Server() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(stopAtExit);
    }

    /** Serves a folder with BT or one of its peers. */
    public static Server of(
            String side, Path root, Map<String, String> environment, Options options, String... javaFlags)
            throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(List.of(javaFlags));
        flags.addAll(options.flagsFor(side));
        Server server = new Server();
        if (side.equals("php")) {
            server.launchPhp(root, environment);
        } else {
            server.launch(
                    Programs.java(flags, TomcatMain.class, side, root, server.work.folder(), server.port), environment);
        }
        return server.onceListening();
    }

    /** A program that takes its port as its argument. */
    public static Server ofMain(Class<?> main, Options options) throws IOException, InterruptedException {
        Server server = new Server();
        server.launch(Programs.java(options.jvmFlags, main, server.port), Map.of());
        return server.onceListening();
    }

    public static Server ofSample(String javaFlags) throws IOException, InterruptedException {
        Server server = new Server();
        server.launch(
                List.of(Programs.LAUNCHER, "serve", "--port", Integer.toString(server.port)),
                Map.of("JAVA_OPTS", javaFlags));
        return server.onceListening();
    }

    /** {@code bt serve} on a folder. */
    public static Server ofFolder(Path site, List<String> flags) throws IOException, InterruptedException {
        Server server = new Server();
        server.launch(Programs.java(flags, Main.class, "serve", site, "--port", server.port), Map.of());
        return server.onceListening();
    }

    public static Server ofJavaRoom(List<String> flags) throws IOException, InterruptedException {
        Server server = new Server();
        Path work = server.work.folder();
        server.launch(Programs.java(flags, TomcatMain.class, "room", work, work, server.port), Map.of());
        return server.onceListening();
    }

    private void launchPhp(Path root, Map<String, String> environment) throws IOException {
        launch(
                Programs.php("BT_BENCH_FPM", "--allow-to-run-as-root", "--fpm-config", configure("php-fpm.conf", root)),
                environment);
        launch(
                List.of(Programs.installed("BT_BENCH_NGINX"), "-e", "stderr", "-c", configure("nginx.conf", root)),
                Map.of());
    }

    private String configure(String name, Path root) throws IOException {
        String text = Files.readString(Options.HOME.resolve("peers").resolve(name))
                .replace("@WORK@", work.folder().toString())
                .replace("@ROOT@", root.toString())
                .replace("@PORT@", Integer.toString(port))
                .replace("@USER@", System.getProperty("user.name"))
                .replace("@CHILDREN@", Integer.toString(2 * Runtime.getRuntime().availableProcessors()));
        return work.write(name, text).toString();
    }

    private void launch(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = Programs.builder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        work.folder().resolve("output").toFile()));
        builder.environment().putAll(environment);
        processes.add(builder.start());
    }

    private Server onceListening() throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            try (Socket accepted = new Socket(InetAddress.getLoopbackAddress(), port)) {
                // nginx listens before PHP-FPM does.
                if (processes.size() == 1 || Files.exists(work.folder().resolve("fpm.socket"))) {
                    return this;
                }
            } catch (IOException notYet) {
                // The checks below decide whether to go on.
            }
            if (!processes.stream().allMatch(Process::isAlive) || Timing.millisSince(start) > PATIENCE_MILLIS) {
                throw new BenchFailure("a server did not start:\n" + output());
            }
            Thread.sleep(50);
        }
    }

    public int port() {
        return port;
    }

    private String output() throws IOException {
        return Files.readString(work.folder().resolve("output"));
    }

    private String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    /** The body of a page, which must answer 200. */
    public String get(String path) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(url(path)).toURL().openConnection(Proxy.NO_PROXY);
        http.setReadTimeout(PATIENCE_MILLIS);
        if (!cookie.isEmpty()) {
            http.setRequestProperty("Cookie", cookie);
        }
        if (http.getResponseCode() != 200) {
            throw new BenchFailure(path + " answered " + http.getResponseCode() + ":\n" + output());
        }
        String offered = http.getHeaderField("Set-Cookie");
        cookie = offered == null ? cookie : offered.split(";", 2)[0];
        try (InputStream body = http.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    public void forgetCookie() {
        cookie = "";
    }

    /** Requests a second from 32 connections, none of which may fail. The last arguments go on to wrk. */
    public double load(String path, int seconds, String... more) throws IOException {
        Load load = press(path, 32, seconds, more);
        if (load.errors() > 0) {
            throw new BenchFailure("requests for " + path + " failed:\n" + load.report() + output());
        }
        return load.rate();
    }

    /** Starts that many clients, each of which asks again as soon as it has an answer. */
    public Load press(String path, int clients, int seconds, String... more) throws IOException {
        List<String> arguments = new ArrayList<>();
        if (!cookie.isEmpty()) {
            arguments.addAll(List.of("-H", "Cookie: " + cookie));
        }
        arguments.add(url(path));
        arguments.addAll(List.of(more));
        return new Load(clients, seconds, arguments);
    }

    private void stop() {
        processes.forEach(Process::destroy);
        for (Process process : processes) {
            process.onExit()
                    .completeOnTimeout(process, 10, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
        }
    }

    @Override
    public void close() {
        stop();
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
        work.close();
    }
}
