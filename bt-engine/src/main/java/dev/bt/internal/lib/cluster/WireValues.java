package dev.bt.internal.lib.cluster;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.render.Markup;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.ZonedDateTime;
import java.util.Objects;

/** Values as they travel between nodes. Unlike JSON, this keeps each value's type. */
final class WireValues {
    /** More than any node can send, and little for a stack. */
    private static final int DEEPEST = 256;

    private WireValues() {}

    /** @param copy a value that has passed the limits of a crossing, and so has no cycle */
    static byte[] write(Object copy) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            write(copy, new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(Object value, DataOutputStream out) throws IOException {
        if (value instanceof Nil || value instanceof Boolean) {
            out.write(value == Nil.EMPTY ? 'e' : value == Nil.NULL ? 'n' : Values.isTruthy(value) ? 't' : 'f');
        } else if (value instanceof Long number) {
            out.write('i');
            out.writeLong(number);
        } else if (value instanceof Double number) {
            out.write('d');
            out.writeDouble(number);
        } else if (Values.isString(value)) {
            writeText(value instanceof Markup ? 'm' : 's', value.toString(), out);
        } else if (value instanceof Markup.Holder holder) {
            writeText('m', holder.markup().toString(), out);
        } else if (value instanceof Bytes bytes) {
            writeBytes('b', bytes.data(), out);
        } else if (value instanceof Decimal decimal) {
            writeText('$', decimal.toBigDecimal().toString(), out);
        } else if (value instanceof DateValue date) {
            writeText('@', date.toInstant().atZone(date.zone()).toString(), out);
        } else if (value instanceof BtArray array) {
            out.write('[');
            for (int i = 0; i < array.size(); i++) {
                write(array.get(i), out);
            }
            out.write(']');
        } else if (value instanceof BtObject object) {
            out.write('{');
            for (int i = 0; i < object.size(); i++) {
                writeText('s', object.keyAt(i), out);
                write(object.valueAt(i), out);
            }
            out.write(']');
        } else {
            throw new Fault("the published value cannot go to other nodes: it is or holds a value of type "
                    + Values.typeName(value));
        }
    }

    private static void writeText(char type, String text, DataOutputStream out) throws IOException {
        writeBytes(type, text.getBytes(StandardCharsets.UTF_8), out);
    }

    private static void writeBytes(char type, byte[] bytes, DataOutputStream out) throws IOException {
        out.write(type);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static Object read(ByteBuffer in) {
        return read(in, 0);
    }

    private static Object read(ByteBuffer in, int depth) {
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("a value is nested too deep");
        }
        return switch (in.get()) {
            case 'e' -> Nil.EMPTY;
            case 'n' -> Nil.NULL;
            case 't' -> true;
            case 'f' -> false;
            case 'i' -> in.getLong();
            case 'd' -> in.getDouble();
            case 's' -> readText(in);
            case 'm' -> Markup.of(readText(in));
            case 'b' -> new Bytes(readBytes(in));
            case '$' -> Decimal.of(new BigDecimal(readText(in)));
            case '@' -> {
                ZonedDateTime time = ZonedDateTime.parse(readText(in));
                yield DateValue.of(time.toInstant(), time.getZone());
            }
            case '[' -> {
                BtArray array = new BtArray();
                while (!ends(in)) {
                    array.add(read(in, depth + 1));
                }
                yield array;
            }
            case '{' -> {
                BtObject object = new BtObject();
                while (!ends(in)) {
                    object.put(read(in, depth + 1).toString(), read(in, depth + 1));
                }
                yield object;
            }
            default -> throw new IllegalArgumentException("an unknown type of value");
        };
    }

    private static boolean ends(ByteBuffer in) {
        boolean ends = in.get(in.position()) == ']';
        in.position(in.position() + (ends ? 1 : 0));
        return ends;
    }

    private static String readText(ByteBuffer in) {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }

    private static byte[] readBytes(ByteBuffer in) {
        int length = in.getInt();
        byte[] bytes = new byte[Objects.checkIndex(length, in.remaining() + 1)];
        in.get(bytes);
        return bytes;
    }
}
