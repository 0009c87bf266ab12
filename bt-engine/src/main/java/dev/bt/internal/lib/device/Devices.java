package dev.bt.internal.lib.device;

import static dev.bt.annot.Permission.DEVICE;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.LibraryValue;

/** The value of {@code device()}, which finds and opens serial ports. */
public final class Devices extends LibraryValue {
    private static final Devices INSTANCE = new Devices();

    private Devices() {}

    @Builtin(
            name = "device",
            constructor = true,
            permission = DEVICE,
            doc = """
            Finds and opens serial ports; call its methods directly. It needs the jSerialComm jar. A port that \
            fails throws `{kind: 'device', message, code}`.""",
            example = "print device.list()",
            prints = "[]")
    public static Devices of() {
        return INSTANCE;
    }

    @Builtin(name = "open", permission = DEVICE, doc = """
            Opens the port that `config.port` names. The other keys, with their defaults, are `baud_rate` (9600), \
            `data_bits` (8), `stop_bits` (1), `parity` (`none`, or `odd` or `even`) and `timeout` (1000 ms).""")
    public Port open(Run run, @Takes(keys = PortSettings.KEY_NAMES) BtObject config) {
        PortSettings settings = PortSettings.of(config);
        OpenedPorts ofEngine = OpenedPorts.of(run.platform());
        run.checkDeadline();
        DriverLoading.require();
        SerialLine line = new SerialLine(settings);
        OpenedPorts.of(run).add(line);
        ofEngine.add(line);
        return new Port(line);
    }

    @Builtin(name = "scan", permission = DEVICE, doc = """
            The machine's serial ports, each as `{type, port, name, kind, serial_number, manufacturer, product}`, \
            with `vid` and `pid` for USB.""")
    public BtArray scan(@Default("serial") String type) {
        PortSettings.requireSerial(type);
        DriverLoading.require();
        return BtArray.copyOf(SerialLine.scan());
    }

    @Builtin(
            name = "exists",
            permission = DEVICE,
            doc = "Whether `scan` lists a port of that name.",
            example = "print device.exists('')",
            prints = "false")
    public boolean exists(@Default("") String port) {
        if (port.isEmpty()) {
            return false;
        }
        DriverLoading.require();
        return SerialLine.scan().stream().anyMatch(entry -> port.equals(entry.get("port")));
    }

    @Builtin(
            name = "list",
            permission = DEVICE,
            doc = "`{type, port, baud_rate, closed}` for each port that this script has opened.",
            example = "print device.list()",
            prints = "[]")
    public BtArray list(Run run) {
        return OpenedPorts.of(run).describe();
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
