package dev.bt.internal.lib.device;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import java.util.ArrayList;
import java.util.List;

/** The ports that one run, or one engine, has opened. Closing it closes them. */
final class OpenedPorts implements AutoCloseable {
    /** A worker may open and close a port for months, so closed ones are not remembered for ever. */
    private static final int REMEMBERED = 64;

    private final List<SerialLine> lines = new ArrayList<>();

    static OpenedPorts of(Run run) {
        return run.resources().local(OpenedPorts.class, ignored -> new OpenedPorts());
    }

    static OpenedPorts of(Platform platform) {
        return platform.service(OpenedPorts.class, ignored -> new OpenedPorts());
    }

    synchronized void add(SerialLine line) {
        if (lines.size() >= REMEMBERED) {
            lines.removeIf(SerialLine::isClosed);
        }
        lines.add(line);
    }

    synchronized BtArray describe() {
        BtArray ports = new BtArray();
        for (SerialLine line : lines) {
            ports.add(new BtObject()
                    .put("type", "serial")
                    .put("port", line.settings().port())
                    .put("baud_rate", (long) line.settings().baudRate())
                    .put("closed", line.isClosed()));
        }
        return ports;
    }

    @Override
    public synchronized void close() {
        for (SerialLine line : lines) {
            line.close();
        }
    }
}
