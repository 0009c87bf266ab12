package dev.bt.internal.lib.modbus;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.device.PortSettings;
import dev.bt.internal.lib.device.SerialLine;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Modbus RTU on a serial port. */
final class SerialWire implements Wire {
    /** Frames are told apart by a silence of three and a half characters. */
    private static final int GAP_BYTES = 4;

    /** The silence after a failure or a broadcast. It keeps us from talking over a device that is still busy. */
    private static final int SETTLE_MILLIS = 100;

    private final OwedReplies owed = new OwedReplies();
    private volatile @Nullable SerialLine line;
    private boolean isSettled;

    @Override
    public byte @Nullable [] exchange(ModbusRequest request, ModbusTarget target, Run run) {
        if (owed.couldConfuse(request)) {
            ModbusRequest probe = owed.probeFor(request);
            send(probe, target, run, () -> !owed.couldConfuse(request));
            if (owed.couldConfuse(request)) {
                return null;
            }
        }
        return send(request, target, run, () -> false);
    }

    private byte @Nullable [] send(ModbusRequest request, ModbusTarget target, Run run, BooleanSupplier isEnough) {
        PortSettings settings = Objects.requireNonNull(target.serial());
        try {
            SerialLine open = silentLine(request, settings, run);
            isSettled = false;
            if (target.isBroadcast()) {
                open.write(RtuFrames.wrap(request.unit, request.pdu), run);
                return request.pdu;
            }
            owed.add(request);
            open.write(RtuFrames.wrap(request.unit, request.pdu), run);
            int length = request.replyLength(request.pdu[0]) + RtuFrames.OVERHEAD;
            Deadline patience = Deadline.after(target.timeoutMillis() + settings.wireMillis(length));
            byte[] reply;
            long left;
            do {
                left = patience.remainingMillis();
                reply = owed.receive(open.read(left, run), request);
            } while (reply == null && left > 0 && !isEnough.getAsBoolean());
            isSettled = reply != null;
            return reply;
        } catch (Thrown failure) {
            close();
            throw failure;
        }
    }

    /** A port that was unplugged since the last request fails here, when nothing has been sent yet. */
    private SerialLine silentLine(ModbusRequest next, PortSettings settings, Run run) {
        SerialLine open = line;
        if (open != null && !open.isClosed() && open.settings().hasSameWireAs(settings)) {
            try {
                awaitSilence(open, next, settings, run);
                return open;
            } catch (Thrown failure) {
                ScriptRuntime.log().log(Level.DEBUG, "Opening " + settings.port() + " again");
            }
        }
        close();
        isSettled = false;
        open = new SerialLine(settings);
        line = open;
        awaitSilence(open, next, settings, run);
        return open;
    }

    private void awaitSilence(SerialLine open, ModbusRequest next, PortSettings settings, Run run) {
        long quiet = settings.wireMillis(GAP_BYTES) + (isSettled ? 1 : SETTLE_MILLIS);
        Deadline patience = Deadline.after(quiet + settings.timeoutMillis() + settings.wireMillis(RtuFrames.LONGEST));
        for (byte[] bytes = open.read(quiet, run); bytes.length > 0; bytes = open.read(quiet, run)) {
            owed.receive(bytes, next);
            if (patience.remainingMillis() == 0) {
                throw Thrown.outside("modbus", "the line " + settings.port() + " does not fall silent", null);
            }
        }
    }

    @Override
    public void close() {
        SerialLine open = line;
        line = null;
        if (open != null) {
            open.close();
        }
    }
}
