package dev.bt.internal.lib.device;

import dev.bt.internal.lib.bytes.DeviceInput;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.List;
import java.util.Locale;

/** The checked argument of {@code device.open}. */
public record PortSettings(String port, int baudRate, int dataBits, int stopBits, String parity, int timeoutMillis) {
    /** A start bit, eight data bits, parity and two stop bits. */
    private static final int MOST_BITS_PER_BYTE = 12;

    /** A short timeout suits reads. For a write, a mere pause of the thread would pass for a stall and close the port. */
    private static final int LEAST_WRITE_MILLIS = 1000;

    public static final String KEY_NAMES = "type port baud_rate data_bits stop_bits parity timeout";
    private static final OptionKeys KEYS = OptionKeys.of(KEY_NAMES);

    public static PortSettings of(BtObject config) {
        KEYS.check(config, "device.open()");
        requireSerial(Values.text(config.getOrEmpty("type")));
        String port = Values.text(config.getOrEmpty("port"));
        if (port.isBlank() || config.get("port") == Nil.NULL) {
            throw new Fault("device.open() needs a 'port', such as '/dev/ttyUSB0' or 'COM3'");
        }
        String parity =
                config.has("parity") ? Values.text(config.getOrEmpty("parity")).toLowerCase(Locale.ROOT) : "none";
        if (!List.of("none", "odd", "even").contains(parity)) {
            throw new Fault("a serial port's 'parity' must be none, odd or even, found '" + parity + "'");
        }
        return new PortSettings(
                port,
                number(config, "baud_rate", 9600, 1, Integer.MAX_VALUE),
                number(config, "data_bits", 8, 5, 8),
                number(config, "stop_bits", 1, 1, 2),
                parity,
                number(config, "timeout", 1000, 1, Integer.MAX_VALUE));
    }

    static void requireSerial(String type) {
        if (!type.isEmpty() && !type.equals("serial")) {
            throw new Fault("there is no device type '" + type + "'; the only one is 'serial'");
        }
    }

    private static int number(BtObject config, String key, int otherwise, int least, int most) {
        Object value = config.get(key);
        return value == null ? otherwise : DeviceInput.whole(value, least, most, "a serial port's '" + key + "'");
    }

    /** How long a write of that many bytes may take: the timeout, and their time on the wire. */
    long writeMillis(int bytes) {
        return Math.max(timeoutMillis, LEAST_WRITE_MILLIS) + wireMillis(bytes);
    }

    /** Whether a port that is open with the other settings serves for these too. */
    public boolean hasSameWireAs(PortSettings other) {
        return baudRate == other.baudRate
                && dataBits == other.dataBits
                && stopBits == other.stopBits
                && parity.equals(other.parity);
    }

    /** The time that so many bytes take on the wire, rounded up. */
    public long wireMillis(int bytes) {
        return (1000L * MOST_BITS_PER_BYTE * bytes + baudRate - 1) / baudRate;
    }
}
