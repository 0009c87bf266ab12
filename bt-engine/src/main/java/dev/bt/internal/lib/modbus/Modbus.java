package dev.bt.internal.lib.modbus;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.DeviceInput;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.LibraryValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The value of {@code modbus}: it opens clients, and builds and reads single frames. */
public final class Modbus extends LibraryValue {
    private static final Modbus INSTANCE = new Modbus();

    /** The transaction, the protocol and the length of the rest. */
    private static final int TCP_HEADER = 6;

    private Modbus() {}

    @Builtin(
            name = "modbus",
            constructor = true,
            doc = "Talks to Modbus devices, and builds and reads their frames. Call its methods directly.",
            example = "print modbus.rtu_request({function: 3})",
            prints = "010300000001840a")
    public static Modbus of() {
        return INSTANCE;
    }

    @Builtin(name = "open", doc = """
            A client for one device. For a serial line, `config` has `port` and the other keys of `device.open`. For TCP, \
            it has `host` and `tcp_port` (502). Both take `unit_id` (1) and `timeout` (1000 ms). The line is opened by the \
            first request, and all scripts share it.""")
    public ModbusClient open(Run run, @Takes(keys = ModbusTarget.KEY_NAMES) BtObject config) {
        return ModbusClient.of(config, run);
    }

    @Builtin(
            name = "crc16",
            doc = "The Modbus checksum of Bytes, text or an Array of numbers.",
            example = "print modbus.crc16('123456789')",
            prints = "19255")
    public long crc16(Object data) {
        byte[] bytes = DeviceInput.payload(data);
        return RtuFrames.checksum(bytes, bytes.length);
    }

    @Builtin(
            name = "rtu_request",
            doc = """
            A request frame for a serial line. `config` has `function` (a code, or a name such as \
            `read_holding_registers`), `unit_id` (default 1), `address` (default 0 for a read) and, as the function needs, \
            `quantity`, `value`, `values` or `data`. A ready `pdu` replaces all but the unit.""",
            example = "print modbus.rtu_request({function: 'read_holding_registers', quantity: 2})",
            prints = "010300000002c40b")
    public Bytes rtuRequest(@Takes(keys = Pdu.KEY_NAMES) BtObject config) {
        byte[] pdu = Pdu.request(config);
        return new Bytes(RtuFrames.wrap(unit(config), pdu));
    }

    @Builtin(
            name = "tcp_request",
            doc =
                    "As `rtu_request`, for TCP. `config` may also have `transaction_id` (default 1) and `protocol_id` (default 0).",
            example = "print modbus.tcp_request({function: 3, transaction_id: 7})",
            prints = "000700000006010300000001")
    public Bytes tcpRequest(@Takes(keys = Pdu.KEY_NAMES) BtObject config) {
        byte[] pdu = Pdu.request(config);
        return new Bytes(TcpWire.wrap(
                Pdu.number(config, "transaction_id", 1, 0, 0xffff),
                Pdu.number(config, "protocol_id", 0, 0, 0xffff),
                unit(config),
                pdu));
    }

    private static byte unit(BtObject config) {
        return (byte) Pdu.number(config, "unit_id", 1, 0, 0xff);
    }

    @Builtin(
            name = "parse_rtu",
            doc = """
            Reads a response from a serial line as `{protocol, unit_id, crc, crc_expected, valid_crc, function_code, \
            exception, data}`, with `exception_code`, `byte_count` and `coils` or `registers`, or `address` and \
            `value` where the response has them. Check `valid_crc`: a wrong checksum is only reported. \
            A frame that is too short throws `{kind: 'modbus', message, code}`.""",
            example = "print modbus.parse_rtu(bytes('01 03 02 002a 399b', 'hex')).registers",
            prints = "[42]")
    public BtObject parseRtu(Object frame) {
        byte[] data = Octets.of(frame);
        requireLength(data, 5, "parse_rtu");
        int end = data.length - 2;
        long crc = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).getChar(end);
        long expected = RtuFrames.checksum(data, end);
        return Pdu.describe(
                data,
                1,
                end,
                new BtObject()
                        .put("protocol", "rtu")
                        .put("unit_id", data[0] & 0xffL)
                        .put("crc", crc)
                        .put("crc_expected", expected)
                        .put("valid_crc", crc == expected));
    }

    @Builtin(
            name = "parse_tcp",
            doc =
                    "As `parse_rtu`, for TCP. It gives `transaction_id`, `protocol_id`, `length` and `valid_length` instead of the checksum.",
            example = "print modbus.parse_tcp(bytes('0001 0000 0003 01 83 02', 'hex')).exception_code",
            prints = "2")
    public BtObject parseTcp(Object frame) {
        byte[] data = Octets.of(frame);
        requireLength(data, TCP_HEADER + 2, "parse_tcp");
        ByteBuffer header = ByteBuffer.wrap(data);
        int length = header.getChar(4);
        if (length < 2) {
            throw badFrame("the length in a frame for parse_tcp() must be at least 2, found " + length);
        }
        requireLength(data, TCP_HEADER + length, "parse_tcp");
        return Pdu.describe(
                data,
                TCP_HEADER + 1,
                TCP_HEADER + length,
                new BtObject()
                        .put("protocol", "tcp")
                        .put("transaction_id", (long) header.getChar(0))
                        .put("protocol_id", (long) header.getChar(2))
                        .put("length", (long) length)
                        .put("valid_length", data.length == TCP_HEADER + length)
                        .put("unit_id", data[TCP_HEADER] & 0xffL));
    }

    private static void requireLength(byte[] frame, int least, String method) {
        if (frame.length < least) {
            throw badFrame(method + "() needs a frame of at least " + least + " bytes, found " + frame.length);
        }
    }

    private static Thrown badFrame(String message) {
        return Thrown.outside("modbus", message, null);
    }

    @Override
    public String typeName() {
        return "Modbus";
    }

    @Override
    public String text() {
        return "modbus";
    }
}
