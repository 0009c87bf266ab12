package dev.bt.internal.lib.device;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.internal.lib.system.Machine;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import java.io.File;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** An open serial port. No call on it outlasts the port's timeout or the run's deadline. */
public final class SerialLine implements AutoCloseable {
    /** The driver counts a read's timeout in tenths of a second, and ignores interrupts. */
    private static final int SLICE_MILLIS = 100;

    private static final int MOST_WAITING_BYTES = 64 << 10;
    private static final int PIECE = 1024;

    /** Closing discards what a pseudo-terminal or a USB adapter has taken but not yet passed on. */
    private static final int LINGER_MILLIS = 100;

    private final SerialPort port;
    private final PortSettings settings;
    private volatile boolean isClosed;

    /** Until when closing must wait for the last write, or null if that has been answered. */
    private volatile @Nullable Deadline linger;

    public SerialLine(PortSettings settings) {
        this.settings = settings;
        port = find(settings.port());
        int parity = switch (settings.parity()) {
            case "odd" -> SerialPort.ODD_PARITY;
            case "even" -> SerialPort.EVEN_PARITY;
            default -> SerialPort.NO_PARITY;
        };
        int stopBits = settings.stopBits() == 2 ? SerialPort.TWO_STOP_BITS : SerialPort.ONE_STOP_BIT;
        port.setComPortParameters(settings.baudRate(), settings.dataBits(), stopBits, parity);
        // A blocking write returns only once the system has sent its bytes.
        port.setComPortTimeouts(
                SerialPort.TIMEOUT_READ_SEMI_BLOCKING | SerialPort.TIMEOUT_WRITE_BLOCKING, SLICE_MILLIS, 0);
        if (!port.openPort(0)) {
            throw failure("cannot be opened; it may be in use, or closed to this user", (long) port.getLastErrorCode());
        }
    }

    private SerialPort find(String name) {
        try {
            // For a path that is not there, the driver would try the same file name under /dev.
            if (Machine.IS_WINDOWS || !name.contains("/") || new File(name).exists()) {
                return SerialPort.getCommPort(name);
            }
        } catch (SerialPortInvalidPortException e) {
            ScriptRuntime.log().log(Level.DEBUG, "The serial driver refused a port's name", e);
        }
        throw failure("does not exist", null);
    }

    static List<BtObject> scan() {
        List<BtObject> ports = new ArrayList<>();
        for (SerialPort port : SerialPort.getCommPorts()) {
            String name = Machine.IS_WINDOWS ? port.getSystemPortName() : port.getSystemPortPath();
            boolean isUsb = port.getVendorID() > 0;
            String product = isUsb ? known(port.getPortDescription()) : "";
            String maker = known(port.getManufacturer());
            BtObject entry = new BtObject()
                    .put("type", "serial")
                    .put("port", name)
                    .put("name", !product.isEmpty() ? product : !maker.isEmpty() ? maker : name)
                    .put("kind", isUsb ? "usb" : name.contains("rfcomm") ? "bluetooth" : "unknown");
            if (isUsb) {
                entry.put("vid", (long) port.getVendorID()).put("pid", (long) port.getProductID());
            }
            ports.add(entry.put("serial_number", known(port.getSerialNumber()))
                    .put("manufacturer", maker)
                    .put("product", product));
        }
        return ports;
    }

    private static String known(@Nullable String fact) {
        return fact == null || fact.equals("Unknown") ? "" : fact;
    }

    public PortSettings settings() {
        return settings;
    }

    public boolean isClosed() {
        return isClosed;
    }

    void requireOpen() {
        if (isClosed) {
            throw failure("is closed", null);
        }
    }

    /** What has arrived, or else the first bytes to come within the timeout. */
    byte[] read(Run run) {
        return read(settings.timeoutMillis(), run);
    }

    /** Reads until the line has been silent for that long. The driver's own flush would drop unsent output too. */
    long discardInput(long quietMillis, Run run) {
        Deadline patience = Deadline.after(quietMillis + settings.timeoutMillis());
        long dropped = 0;
        while (true) {
            boolean isOverdue = patience.remainingMillis() == 0;
            int count = read(quietMillis, run).length;
            if (count == 0) {
                return dropped;
            }
            if (isOverdue) {
                throw failure("does not fall silent", null);
            }
            dropped += count;
        }
    }

    /** What has arrived, or else the first bytes to come within that time. */
    public byte[] read(long waitMillis, Run run) {
        Deadline patience = Deadline.after(waitMillis);
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            while (true) {
                run.deadline().checkClock();
                requireOpen();
                // Taken before the look at the line, so that a pause of this thread is never mistaken for silence.
                long patienceLeft = patience.remainingMillis();
                long left = Math.min(patienceLeft, run.deadline().remainingMillis());
                int waiting = port.bytesAvailable();
                if (waiting != 0 || left >= SLICE_MILLIS) {
                    int most = Math.min(MOST_WAITING_BYTES, run.settings().number(EngineSettings.BYTES_LIMIT));
                    byte[] data = new byte[Math.min(most, waiting > 0 ? waiting : PIECE)];
                    int count = waiting < 0 ? waiting : port.readBytes(data, data.length);
                    if (count < 0) {
                        throw failure("cannot be read; it may have been unplugged", (long) port.getLastErrorCode());
                    }
                    if (count > 0) {
                        linger = null;
                        return Arrays.copyOf(data, count);
                    }
                }
                if (patienceLeft == 0) {
                    return new byte[0];
                }
                run.deadline().sleep(1);
            }
        }
    }

    /** The driver's writes have no timeout, and only closing the port ends one that is stuck. */
    public void write(byte[] data, Run run) {
        requireOpen();
        Platform platform = run.platform();
        int at = 0;
        while (at < data.length) {
            run.deadline().checkClock();
            int size = Math.min(PIECE, data.length - at);
            try (Cutoff cutoff = new Cutoff(
                            run,
                            settings.writeMillis(size),
                            () -> platform.newThread("bt-serial-close", this::close)
                                    .start());
                    Deadline.Wait ignored = run.deadline().beginWait()) {
                int count = port.writeBytes(data, size, at);
                if (cutoff.hasCut()) {
                    close();
                    run.deadline().checkClock();
                    throw failure(
                            "timed out after " + at + " of " + data.length + " bytes were written, and is now closed",
                            null);
                }
                if (count <= 0) {
                    throw failure("cannot be written; it may have been unplugged", (long) port.getLastErrorCode());
                }
                at += count;
                linger = Deadline.after(LINGER_MILLIS);
            }
        }
    }

    private Thrown failure(String what, @Nullable Long code) {
        return Thrown.outside("device", "the serial port '" + settings.port() + "' " + what, code);
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            Deadline wait = linger;
            while (wait != null
                    && wait.remainingMillis() > 0
                    && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(wait.remainingMillis()));
            }
            port.closePort();
        }
    }
}
