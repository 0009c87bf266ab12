package dev.bt.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.testing.Folders;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Two pseudo-terminals that socat joins. Scripts open the near one, and the test plays the device at the far one. */
public final class NullModem implements AutoCloseable {
    private final Path folder;
    private final ChildProcess socat;
    private final RandomAccessFile far;

    public NullModem() throws IOException {
        boolean isInstalled = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(entry -> new File(entry, "socat").canExecute());
        assumeTrue(isInstalled || "true".equals(System.getenv("CI")), "No socat on the PATH");
        folder = Folders.temporary();
        socat = new ChildProcess(new ProcessBuilder(
                "socat", "-d", "-d", "pty,raw,echo=0,link=" + near(), "pty,raw,echo=0,link=" + far()));
        socat.awaitOutput("starting data transfer loop");
        far = new RandomAccessFile(far().toFile(), "rw");
    }

    public Path near() {
        return folder.resolve("near");
    }

    public Path far() {
        return folder.resolve("far");
    }

    /** Waits for that many bytes from the script, and gives them in hex. */
    public String receive(int count) throws Exception {
        FutureTask<String> reading = new FutureTask<>(() -> {
            byte[] data = new byte[count];
            far.readFully(data);
            return HexFormat.of().formatHex(data);
        });
        new Thread(reading).start();
        return reading.get(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    public void send(String hex) throws IOException {
        far.write(HexFormat.of().parseHex(hex));
    }

    public void unplug() {
        socat.kill();
    }

    @Override
    public void close() throws IOException {
        socat.close();
        far.close();
        Folders.delete(folder);
    }
}
