package dev.bt.servlet.internal.answer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteRangeTest {
    @Property(seed = "1", tries = 500)
    void aRangeIsTheBytesBetweenItsEndsThatTheFileHas(
            @ForAll @IntRange(max = 20) int first,
            @ForAll @IntRange(max = 20) int more,
            @ForAll @IntRange(max = 20) int size) {
        ByteRange range = ByteRange.parse("bytes=" + first + "-" + (first + more), size);
        assertThat(LongStream.range(range.start(), range.start() + range.length())
                        .toArray())
                .isEqualTo(LongStream.range(0, size)
                        .filter(at -> at >= first && at <= first + more)
                        .toArray());
    }

    @Test
    void hugeNumbersReachToTheEndsOfTheFile() {
        String huge = "9".repeat(30);
        assertThat(ByteRange.parse("bytes=-" + huge, 10)).isEqualTo(new ByteRange(0, 10));
        assertThat(ByteRange.parse("bytes=3-" + huge, 10)).isEqualTo(new ByteRange(3, 7));
        assertThat(ByteRange.parse("bytes=" + huge + "-", 10).length()).isNegative();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "bytes=", "bytes=-", "bytes=5-2", "lines=1-2", "bytes=a-b", "bytes=0-1,3-4"})
    void anythingElseIsIgnored(String header) {
        assertThat(ByteRange.parse(header, 10)).isNull();
    }
}
