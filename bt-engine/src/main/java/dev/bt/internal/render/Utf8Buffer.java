package dev.bt.internal.render;

import dev.bt.internal.render.html.Entities;
import dev.bt.spi.value.Limits;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Growing UTF-8 with a size limit. Text and numbers are encoded straight into an array. Given a file, it moves a large
 * array there and begins a new one; sizes and positions count both parts.
 */
final class Utf8Buffer {
    private static final int FIRST_CAPACITY = 256;

    /** Up to this size, growing in bigger steps saves more copying than it wastes room. */
    private static final int SMALL = 16 << 10;

    /** From this length on, the JDK's vectorised encoder makes up for the array that it allocates. */
    private static final int LONG_TEXT = 32;

    private static final int MOST_IN_MEMORY = 2 << 20;
    private static final int CAPACITY_AFTER_SPILL = 256 << 10;
    private static final int MOST_EXPECTED = 64 << 10;
    private static final int NINE_DIGITS = 100_000_000;

    /** For each character, the bytes of its entity, the first one lowest. */
    private static final long[] ENTITIES = new long[Long.SIZE];

    /** Bit {@code c} is set if the character {@code c} has an entity. */
    private static final long HAS_ENTITY;

    static {
        long mask = 0;
        for (char c = 0; c < ENTITIES.length; c++) {
            String entity = Entities.of(c);
            if (entity != null) {
                for (int i = 0; i < entity.length(); i++) {
                    ENTITIES[c] |= (long) entity.charAt(i) << (Byte.SIZE * i);
                }
                mask |= 1L << c;
            }
        }
        HAS_ENTITY = mask;
    }

    private final long limit;
    private byte[] bytes;

    /** How much of the array is used. */
    private int size;

    /** How many bytes come before the array, in the file. */
    private int spilled;

    private @Nullable OutputFile file;

    /** The stretch that {@link #fileFrom} gave last, until the file is written again. */
    private @Nullable Filed intact;

    /** A stretch of the file. */
    record Filed(int start, int end) {}

    /** Text that is written many times. A short one is two words, which saves it the call of a copier. */
    static final class Literal {
        private final byte[] utf8;
        private final int length;
        private final long firstWord;
        private final long secondWord;

        Literal(String text) {
            utf8 = text.getBytes(StandardCharsets.UTF_8);
            length = utf8.length;
            firstWord = wordAt(0);
            secondWord = wordAt(Long.BYTES);
        }

        private long wordAt(int from) {
            long word = 0;
            for (int i = Math.min(length, from + Long.BYTES) - 1; i >= from; i--) {
                word = (word << Byte.SIZE) | (utf8[i] & 0xff);
            }
            return word;
        }
    }

    /** Writes eight bytes with one store. What lands past the size means nothing. It is slow to load, so it waits. */
    private static final class Words {
        private static final VarHandle VIEW =
                MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

        static void put(byte[] bytes, int at, long word) {
            VIEW.set(bytes, at, word);
        }
    }

    Utf8Buffer(long limit) {
        this.limit = limit;
        this.bytes = new byte[(int) Math.min(limit, FIRST_CAPACITY)];
    }

    long limit() {
        return limit;
    }

    void spillTo(OutputFile target) {
        file = target;
    }

    /** The file with all the bytes in it, or null if {@link #array} has them all. */
    @Nullable
    FileChannel wholeFile() throws IOException {
        if (file == null || spilled == 0) {
            return null;
        }
        file.write(spilled, bytes, size);
        return file.channel();
    }

    byte[] array() {
        return bytes;
    }

    int size() {
        return spilled + size;
    }

    void truncate(int newSize) {
        if (newSize < spilled) {
            spilled = newSize;
        }
        size = newSize - spilled;
    }

    String textFrom(int start) {
        return text(start, size());
    }

    String text(int from, int to) {
        return from < spilled
                ? new String(readBack(from, to), StandardCharsets.UTF_8)
                : new String(bytes, from - spilled, to - from, StandardCharsets.UTF_8);
    }

    /** Whether those bytes are all white space. */
    boolean isBlank(int from, int to) {
        for (int at = from; at < to; at += OutputFile.PIECE) {
            String piece = text(at, Math.min(to, at + OutputFile.PIECE));
            for (int i = 0; i < piece.length(); i++) {
                if (" \t\r\n".indexOf(piece.charAt(i)) < 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether the bytes from there on have gone to the file, and are more than one value may hold. */
    boolean outgrewValues(int start) {
        return start < spilled && !Limits.fitsOneValue(size() - start);
    }

    /** Moves all bytes to the file, and tells where those from {@code start} on lie. */
    Filed fileFrom(int start) {
        spill(0);
        intact = new Filed(start, spilled);
        return intact;
    }

    /** Undoes a truncation to the start of that stretch, unless the file has changed since. */
    @SuppressWarnings("ReferenceEquality") // An equal stretch may be another buffer's.
    boolean restore(Filed stretch) {
        if (stretch != intact || spilled != stretch.start || size > 0) {
            return false;
        }
        spilled = stretch.end;
        bytes = new byte[capacity(0, CAPACITY_AFTER_SPILL)];
        return true;
    }

    private void spill(int roomNeeded) {
        intact = null;
        Objects.requireNonNull(file).write(spilled, bytes, size);
        spilled += size;
        size = 0;
        // A new array, since the text of a template may be a view of the old one.
        bytes = new byte[capacity(roomNeeded, CAPACITY_AFTER_SPILL)];
    }

    private byte[] readBack(int from, int to) {
        Limits.checkBytes(to - from);
        byte[] whole = new byte[to - from];
        int inFile = Math.min(to, spilled) - from;
        Objects.requireNonNull(file).read(from, whole, inFile);
        System.arraycopy(bytes, 0, whole, inFile, whole.length - inFile);
        return whole;
    }

    byte[] copy(int from, int to) {
        return from < spilled ? readBack(from, to) : Arrays.copyOfRange(bytes, from - spilled, to - spilled);
    }

    ByteBuffer copyFrom(int start) {
        return ByteBuffer.wrap(copy(start, size()));
    }

    /** As {@link #copyFrom}, for bytes that will never be truncated. */
    ByteBuffer viewFrom(int start) {
        return start < spilled ? copyFrom(start) : ByteBuffer.wrap(bytes, start - spilled, size() - start);
    }

    /** Makes room in one step for what is likely to come. */
    void expect(int total) {
        int capacity = (int) Math.min(limit, Math.min(MOST_EXPECTED, total) + 2 * Long.BYTES);
        if (size() == 0 && capacity > bytes.length) {
            bytes = new byte[capacity];
        }
    }

    void append(ByteBuffer more) {
        append(more.array(), more.arrayOffset() + more.position(), more.remaining());
    }

    private void append(byte[] more) {
        append(more, 0, more.length);
    }

    private void append(byte[] more, int from, int length) {
        reserve(length);
        System.arraycopy(more, from, bytes, size, length);
        size += length;
    }

    void append(Literal text) {
        byte[] out = bytes;
        int at = size;
        if (text.length > 2 * Long.BYTES || out.length - at < 2 * Long.BYTES) {
            append(text.utf8);
            return;
        }
        Words.put(out, at, text.firstWord);
        Words.put(out, at + Long.BYTES, text.secondWord);
        size = at + text.length;
    }

    void append(String text) {
        if (text.length() < LONG_TEXT) {
            encode(text, 0);
        } else {
            append(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Appends text with entities for the characters that HTML gives a meaning. */
    void appendEscaped(String text) {
        encode(text, HAS_ENTITY);
    }

    void append(long number) {
        if (number < 0 || number >= NINE_DIGITS || bytes.length - size < Long.BYTES) {
            append(Long.toString(number));
            return;
        }
        long digits = 0;
        int count = 0;
        int rest = (int) number;
        do {
            digits = (digits << Byte.SIZE) | ('0' + rest % 10);
            count++;
            rest /= 10;
        } while (rest != 0);
        Words.put(bytes, size, digits);
        size += count;
    }

    /** Room is always reserved for one byte for each character left, and never for more than will be written. */
    private void encode(String text, long escaped) {
        int length = text.length();
        reserve(length);
        byte[] out = bytes;
        int end = size;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c >= Long.SIZE ? c < 0x80 : (escaped & (1L << c)) == 0) {
                out[end++] = (byte) c;
                continue;
            }
            if (c < 0x80) {
                long entity = ENTITIES[c];
                int entityLength = Long.BYTES - Long.numberOfLeadingZeros(entity) / Byte.SIZE;
                if (out.length - end >= Long.BYTES + length - i) {
                    Words.put(out, end, entity);
                } else {
                    size = end;
                    reserve(entityLength + length - i - 1);
                    out = bytes;
                    end = size;
                    for (int k = 0; k < entityLength; k++) {
                        out[end + k] = (byte) (entity >>> (Byte.SIZE * k));
                    }
                }
                end += entityLength;
            } else {
                int codePoint = text.codePointAt(i);
                i += Character.charCount(codePoint) - 1;
                size = end;
                appendNonAscii(codePoint, length - i - 1);
                out = bytes;
                end = size;
            }
        }
        size = end;
    }

    private void appendNonAscii(int codePoint, int charactersLeft) {
        if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
            // Half a pair has no encoding. This is what String.getBytes writes for it.
            bytes[size++] = '?';
            return;
        }
        int trailing = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        reserve(1 + trailing + charactersLeft);
        bytes[size++] = (byte) ((0xFF80 >> trailing) | (codePoint >> (6 * trailing)));
        for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
            bytes[size++] = (byte) (0x80 | ((codePoint >> shift) & 0x3F));
        }
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            grow(more);
        }
    }

    private void grow(int more) {
        long total = (long) size() + more;
        if (total > limit) {
            throw Limits.responseFault(total, limit);
        }
        long roomy = bytes.length * (bytes.length < SMALL ? 4L : 2L);
        if (file != null && (long) size + more > (spilled == 0 ? MOST_IN_MEMORY : CAPACITY_AFTER_SPILL)) {
            Limits.checkBytes(more);
            spill(more);
            return;
        }
        Limits.checkBytes((long) size + more);
        bytes = Arrays.copyOf(bytes, capacity(size + more, file == null ? roomy : Math.min(roomy, MOST_IN_MEMORY)));
    }

    /** The array never reaches past the limit, so that only growing has to check it. */
    private int capacity(int needed, long wanted) {
        return (int) Math.min(Math.min(limit, Integer.MAX_VALUE - 8) - spilled, Math.max(needed, wanted));
    }
}
