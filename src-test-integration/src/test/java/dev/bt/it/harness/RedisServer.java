package dev.bt.it.harness;

import dev.bt.testing.Folders;
import dev.bt.testing.Ports;
import java.net.URI;
import java.nio.file.Path;
import redis.clients.jedis.Jedis;

/** A real Redis server on the loopback address. It saves its data when it is stopped. */
public final class RedisServer implements AutoCloseable {
    private static final String PASSWORD = "r3dis-word";

    private final int port = Ports.free();
    private final Path folder = Folders.temporary();
    private ChildProcess process = launch();

    private ChildProcess launch() {
        ChildProcess started = new ChildProcess(new ProcessBuilder(
                "redis-server",
                "--bind",
                "127.0.0.1",
                "--port",
                "" + port,
                "--dir",
                folder.toString(),
                "--save",
                "3600 1",
                "--requirepass",
                PASSWORD));
        started.awaitOutput("Ready to accept");
        return started;
    }

    public String url() {
        return "redis://:" + PASSWORD + "@127.0.0.1:" + port;
    }

    public void stop() {
        process.stop();
    }

    /** Starts it again, on the same port and data. */
    public void start() {
        process.close();
        process = launch();
    }

    @Override
    public void close() {
        process.close();
        Folders.delete(folder);
    }

    /** A connection of the test's own. */
    public Jedis connect() {
        return new Jedis(URI.create(url()));
    }
}
