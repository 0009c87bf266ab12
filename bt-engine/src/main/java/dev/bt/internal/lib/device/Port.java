package dev.bt.internal.lib.device;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.DEVICE;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.BytesMethods;
import dev.bt.internal.lib.bytes.DeviceInput;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.Bytes;
import dev.bt.spi.value.LibraryValue;

/** A serial port as scripts see it. */
public final class Port extends LibraryValue {
    private final SerialLine line;

    Port(SerialLine line) {
        this.line = line;
    }

    @Builtin(name = "read_bytes", permission = DEVICE, inRequest = LIMITED, doc = """
            The Bytes that have arrived at an open port, or else the first to come within its timeout. After a \
            timeout there are none. A message may take several reads.""")
    public Bytes readBytes(Run run) {
        return new Bytes(line.read(run));
    }

    @Builtin(
            name = "read_text",
            permission = DEVICE,
            inRequest = LIMITED,
            doc = "As `read_bytes`, but gives a String, or `null` if the bytes are not UTF-8.")
    public Object readText(Run run) {
        return BytesMethods.toText(readBytes(run), null);
    }

    @Builtin(
            name = "read",
            permission = DEVICE,
            inRequest = LIMITED,
            doc = "As `read_bytes`, but gives a String, or an Array of Ints if the bytes are not UTF-8.")
    public Object read(Run run) {
        byte[] data = line.read(run);
        String text = Octets.text(data);
        return text != null ? text : Octets.toArray(data);
    }

    @Builtin(name = "discard_input", permission = DEVICE, inRequest = LIMITED, doc = """
            Drops the bytes that have arrived, and any more until the line has been silent for `ms`, and gives \
            their number. It throws if bytes still come after `ms` and the port's timeout together.""")
    public long discardInput(Run run, @Default("0") long ms) {
        return line.discardInput(DeviceInput.whole(ms, 0, Integer.MAX_VALUE, "the silence for discard_input()"), run);
    }

    @Builtin(name = "write", permission = DEVICE, inRequest = LIMITED, doc = """
            Sends all of `data` (Bytes, text or an Array of numbers) and gives the number of bytes. A write that \
            stalls for the port's timeout, and at least a second, closes the port and throws.""")
    public long write(Run run, Object data) {
        byte[] payload = DeviceInput.payload(data);
        line.write(payload, run);
        return payload.length;
    }

    @Builtin(
            name = "flush",
            permission = DEVICE,
            doc = "Gives `true`: `write` has already waited until its bytes were sent.")
    public boolean flush() {
        line.requireOpen();
        return true;
    }

    @Builtin(
            name = "close",
            permission = DEVICE,
            doc = "Releases the port and gives `true`. The end of the script or request does so too.")
    public boolean close() {
        line.close();
        return true;
    }

    @Override
    public String typeName() {
        return "Device";
    }

    @Override
    public String text() {
        return "device";
    }
}
