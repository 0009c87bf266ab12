package dev.bt.internal.lib.bytes;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.modbus.Modbus;
import dev.bt.internal.value.Bytes;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BytesTest {
    @Test
    void aMissingNumberIsZeroButAWordIsRefused() {
        assertThat(output("print bytes([null, '7', 0.29 * 100]).to_hex()")).isEqualTo("00071d");
        assertThat(failure("bytes(['0x10'])")).contains("0 to 255");
        assertThat(failure("modbus.rtu_request({unit_id: 'pump', function: 3})"))
                .contains("unit_id");
    }

    @Test
    void aMistypedMethodIsNamed() {
        assertThat(failure("bytes('a').toHex()")).contains("toHex", "to_hex");
    }

    @Property(seed = "6", tries = 300)
    void base64GivesBackWhatWentIn(@ForAll byte[] data, @ForAll Base64Mode mode) {
        assertThat(mode.decode(mode.encode(data).getBytes(UTF_8))).isEqualTo(data);
    }

    @Property(seed = "7", tries = 100)
    void aCutHoldsBackOnlyAnIncompleteCharacter(@ForAll @IntRange(max = 13) int length) {
        byte[] data = "aé茶😀€".getBytes(UTF_8);
        int expected =
                Stream.of(0, 1, 3, 6, 10, 13).filter(end -> end <= length).reduce(0, Math::max);
        assertThat(Octets.endOfCharacters(data, 0, length)).isEqualTo(expected);
    }

    @Property(seed = "8", tries = 2000)
    void anyRtuFrameOfFiveBytesOrMoreCanBeRead(@ForAll @IntRange(max = 17) int code, @ForAll byte[] rest) {
        byte[] frame = ByteBuffer.allocate(5 + rest.length)
                .put((byte) 1)
                .put((byte) code)
                .put(rest)
                .array();
        assertThat(Modbus.of().parseRtu(new Bytes(frame)).get("function_code")).isEqualTo((long) code);
    }
}
