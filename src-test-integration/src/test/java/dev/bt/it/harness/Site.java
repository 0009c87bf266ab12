package dev.bt.it.harness;

import dev.bt.testing.Folders;
import java.nio.file.Path;

/** A running {@link Webapp}. Closing it stops the container and deletes the files. */
public final class Site implements AutoCloseable {
    private final Launcher.Running running;
    private final Path home;
    private final Path root;
    private final String contextPath;
    private boolean closed;

    Site(Launcher.Running running, Path home, Path root, String contextPath) {
        this.running = running;
        this.home = home;
        this.root = root;
        this.contextPath = contextPath;
    }

    public int port() {
        return running.port();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port() + contextPath + path;
    }

    /** The folder that is served. */
    public Path root() {
        return root;
    }

    /** The folder that holds the container's temporary files. */
    public Path work() {
        return home.resolve("work");
    }

    /** Adds or edits a file while the site runs. */
    public Path write(String path, String text) {
        return Folders.write(root.resolve(path), text);
    }

    /** A new visitor, who keeps cookies. */
    public Client client() {
        return new Client(url(""));
    }

    /** One request from a visitor who has never been here. */
    public Reply get(String path) {
        return client().get(path);
    }

    public RawConnection connect() {
        return new RawConnection(port());
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            running.server().close();
        } catch (Exception e) {
            throw new IllegalStateException("The container did not stop", e);
        }
        Folders.delete(home);
    }
}
