package dev.bt.internal.lib.modbus;

import static dev.bt.annot.InRequest.LIMITED;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.DeviceInput;
import dev.bt.internal.lib.device.DriverLoading;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code modbus.open} gives. It holds only the device's address, so any script may use it. */
public final class ModbusClient extends LibraryValue {
    private static final Map<Long, String> EXCEPTIONS = Map.of(
            1L, "illegal function",
            2L, "illegal data address",
            3L, "illegal data value",
            4L, "device failure",
            6L, "device busy",
            10L, "gateway path unavailable",
            11L, "no answer behind the gateway");

    private final ModbusTarget target;

    private ModbusClient(ModbusTarget target) {
        this.target = target;
    }

    static ModbusClient of(BtObject config, Run run) {
        ModbusTarget target = ModbusTarget.of(config);
        run.platform().permissions().require(target.permission());
        if (target.serial() != null) {
            DriverLoading.require();
        }
        return new ModbusClient(target);
    }

    @Builtin(name = "read_coils", inRequest = LIMITED, doc = "An Array of `count` Bools, from `address` on.")
    public BtArray readCoils(Run run, Object address, @Nullable Object count) {
        return readBits(run, Pdu.READ_COILS, address, count);
    }

    @Builtin(name = "read_discrete_inputs", inRequest = LIMITED, doc = "As `read_coils`, for inputs.")
    public BtArray readDiscreteInputs(Run run, Object address, @Nullable Object count) {
        return readBits(run, Pdu.READ_INPUTS, address, count);
    }

    @Builtin(name = "read_holding_registers", inRequest = LIMITED, doc = """
            An Array of `count` numbers, from `address` on. `format` may have `as` (`uint16`, `int16`, `uint32`, `int32` \
            or `float32`) and `word_order` (`big` or `little`).""")
    public BtArray readHoldingRegisters(
            Run run,
            Object address,
            @Nullable Object count,
            @Takes(keys = RegisterFormat.KEY_NAMES) @Nullable BtObject format) {
        return readRegisters(run, Pdu.READ_HOLDING_REGISTERS, address, count, RegisterFormat.of(format));
    }

    @Builtin(name = "read_input_registers", inRequest = LIMITED, doc = "As `read_holding_registers`, for inputs.")
    public BtArray readInputRegisters(
            Run run,
            Object address,
            @Nullable Object count,
            @Takes(keys = RegisterFormat.KEY_NAMES) @Nullable BtObject format) {
        return readRegisters(run, Pdu.READ_INPUT_REGISTERS, address, count, RegisterFormat.of(format));
    }

    @Builtin(
            name = "write_single_coil",
            inRequest = LIMITED,
            doc = "Sets a coil to a Bool, 0, 1 or their text, and gives `true`.")
    public boolean writeSingleCoil(Run run, Object address, Object value) {
        perform(run, config(Pdu.WRITE_COIL, address).put("value", value));
        return true;
    }

    @Builtin(
            name = "write_single_register",
            inRequest = LIMITED,
            doc = "Sets a register, and gives `true`. With `{as: 'int16'}` the value may be negative.")
    public boolean writeSingleRegister(
            Run run, Object address, Object value, @Takes(keys = RegisterFormat.KEY_NAMES) @Nullable BtObject format) {
        BtArray registers = new BtArray();
        RegisterFormat.of(format).write(value, registers);
        if (registers.size() > 1) {
            throw new Fault("a 32-bit value takes two registers; use write_multiple_registers()");
        }
        perform(run, config(Pdu.WRITE_REGISTER, address).put("value", registers.get(0)));
        return true;
    }

    @Builtin(
            name = "write_multiple_coils",
            inRequest = LIMITED,
            doc = "Sets coils from `address` on, and gives `true`.")
    public boolean writeMultipleCoils(Run run, Object address, BtArray values) {
        perform(run, config(Pdu.WRITE_COILS, address).put("values", values));
        return true;
    }

    @Builtin(
            name = "write_multiple_registers",
            inRequest = LIMITED,
            doc = "Writes numbers from `address` on, in a `format` as for reading, and gives `true`.")
    public boolean writeMultipleRegisters(
            Run run,
            Object address,
            BtArray values,
            @Takes(keys = RegisterFormat.KEY_NAMES) @Nullable BtObject format) {
        RegisterFormat layout = RegisterFormat.of(format);
        DeviceInput.whole(
                (long) values.size(), 1, Pdu.MOST_WRITTEN_REGISTERS / layout.width(), "the count of Modbus values");
        BtArray registers = new BtArray();
        for (int i = 0; i < values.size(); i++) {
            layout.write(values.get(i), registers);
        }
        perform(run, config(Pdu.WRITE_REGISTERS, address).put("values", registers));
        return true;
    }

    @Builtin(
            name = "close",
            inRequest = LIMITED,
            doc =
                    "Releases the port or connection for other programs, and gives `true`. The next request opens it again.")
    public boolean close(Run run) {
        return SharedWires.of(run.platform()).inTurn(target, run, wire -> {
            wire.close();
            return true;
        });
    }

    private BtArray readBits(Run run, int function, Object address, @Nullable Object count) {
        int wanted = count(count, Pdu.MOST_READ_BITS);
        BitSet bits = BitSet.valueOf(read(run, function, address, wanted));
        BtArray values = new BtArray();
        for (int i = 0; i < wanted; i++) {
            values.add(bits.get(i));
        }
        return values;
    }

    private BtArray readRegisters(
            Run run, int function, Object address, @Nullable Object count, RegisterFormat format) {
        int wanted = count(count, Pdu.MOST_READ_REGISTERS / format.width());
        ByteBuffer registers = read(run, function, address, wanted * format.width());
        BtArray values = new BtArray();
        while (registers.hasRemaining()) {
            values.add(format.read(registers));
        }
        return values;
    }

    private static int count(@Nullable Object count, int most) {
        return count == null ? 1 : DeviceInput.whole(count, 1, most, "the count of Modbus values");
    }

    private ByteBuffer read(Run run, int function, Object address, int quantity) {
        if (target.isBroadcast()) {
            throw new Fault("the Modbus unit 0 means every device on the line, so it cannot be read");
        }
        return ByteBuffer.wrap(perform(run, config(function, address).put("quantity", (long) quantity)))
                .position(2);
    }

    private static BtObject config(int function, Object address) {
        return new BtObject().put("function", (long) function).put("address", address);
    }

    private byte[] perform(Run run, BtObject config) {
        ModbusRequest request = new ModbusRequest(target.unit(), Pdu.request(config));
        byte[] reply = SharedWires.of(run.platform()).inTurn(target, run, wire -> exchange(request, wire, run));
        if ((reply[0] & Pdu.EXCEPTION_BIT) != 0) {
            long code = reply[1] & 0xffL;
            throw target.failure(
                    "refused with code " + code + " (" + EXCEPTIONS.getOrDefault(code, "see its manual") + ")", code);
        }
        return reply;
    }

    private byte[] exchange(ModbusRequest request, Wire wire, Run run) {
        byte[] reply = request.isRead() ? firstTry(request, wire, run) : null;
        reply = reply != null ? reply : wire.exchange(request, target, run);
        if (reply == null) {
            throw target.failure(
                    "did not answer within " + target.timeoutMillis() + " ms"
                            + (request.isRead() ? "" : "; the write may or may not have been done"),
                    null);
        }
        return reply;
    }

    private byte @Nullable [] firstTry(ModbusRequest read, Wire wire, Run run) {
        try {
            return wire.exchange(read, target, run);
        } catch (Thrown lineFailure) {
            return null;
        }
    }

    @Override
    public boolean isShareable() {
        return true;
    }

    @Override
    public String typeName() {
        return "ModbusClient";
    }

    @Override
    public String text() {
        return "modbus:" + target.lineName() + "#" + target.unit();
    }
}
