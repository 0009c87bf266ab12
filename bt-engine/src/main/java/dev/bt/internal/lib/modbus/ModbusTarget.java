package dev.bt.internal.lib.modbus;

import dev.bt.annot.Permission;
import dev.bt.internal.lib.device.PortSettings;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.HostText;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/**
 * The checked argument of {@code modbus.open}.
 *
 * @param serial null for TCP
 */
record ModbusTarget(@Nullable PortSettings serial, String host, int tcpPort, int unit, int timeoutMillis) {
    private static final String SERIAL_KEYS = PortSettings.KEY_NAMES + " unit_id";
    static final String KEY_NAMES = SERIAL_KEYS + " host tcp_port";
    private static final OptionKeys TCP_KEYS = OptionKeys.of("host tcp_port unit_id timeout");

    static ModbusTarget of(BtObject config) {
        String host = config.textOr("host", "");
        if (host.isEmpty() && !config.has("port")) {
            throw new Fault("modbus.open() needs a serial 'port' or a 'host'");
        }
        int unit = Pdu.number(config, "unit_id", 1, 0, 0xff);
        if (!host.isEmpty()) {
            TCP_KEYS.check(config, "modbus.open() with a 'host'");
            return new ModbusTarget(
                    null,
                    host,
                    Pdu.number(config, "tcp_port", 502, 1, 0xffff),
                    unit,
                    Pdu.number(config, "timeout", 1000, 1, Integer.MAX_VALUE));
        }
        OptionKeys.of(SERIAL_KEYS).check(config, "modbus.open()");
        BtObject line = config.copy();
        line.remove("unit_id");
        PortSettings serial = PortSettings.of(line);
        return new ModbusTarget(serial, "", 0, unit, serial.timeoutMillis());
    }

    /** The same for all devices that are reached over one line. */
    String lineName() {
        return serial != null ? serial.port() : HostText.withPort(host, tcpPort);
    }

    Permission permission() {
        return serial != null ? Permission.DEVICE : Permission.NET;
    }

    /** Every device on a serial line obeys unit 0, and none answers. */
    boolean isBroadcast() {
        return serial != null && unit == 0;
    }

    Thrown failure(String what, @Nullable Long code) {
        return Thrown.outside("modbus", "the Modbus unit " + unit + " at " + lineName() + " " + what, code);
    }
}
