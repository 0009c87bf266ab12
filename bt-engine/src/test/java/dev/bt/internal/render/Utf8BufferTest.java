package dev.bt.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.internal.render.html.Entities;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class Utf8BufferTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "a", "&", "<", "'", "\0", "?", "|", "\u007f", "\u0080", "é", "\u0800", "日", "😀", "\ud83d")
                .list()
                .ofMinSize(1)
                .ofMaxSize(300)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void escapedTextFillsALimitToTheByte(@ForAll("texts") String text) {
        byte[] expected = Entities.escape(text).getBytes(UTF_8);
        Utf8Buffer exact = new Utf8Buffer(expected.length);

        exact.appendEscaped(text);

        assertThat(exact.copyFrom(0).array()).isEqualTo(expected);
        assertThatThrownBy(() -> new Utf8Buffer(expected.length - 1).appendEscaped(text))
                .isInstanceOf(Fault.class);
    }

    @Property(seed = "2", tries = 300)
    void textAndNumbersAreEncodedAsTheJdkDoesIt(@ForAll("texts") String text, @ForAll long big, @ForAll int small) {
        Utf8Buffer buffer = new Utf8Buffer(Long.MAX_VALUE);

        buffer.append(big);
        buffer.append(text);
        buffer.append(small);

        assertThat(buffer.copyFrom(0).array()).isEqualTo((big + text + small).getBytes(UTF_8));
    }

    @Property(seed = "3", tries = 8)
    void aBufferThatSpillsHoldsWhatOneInMemoryDoes(@ForAll("texts") String text, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Utf8Buffer inMemory = new Utf8Buffer(Long.MAX_VALUE);
        Utf8Buffer spilling = new Utf8Buffer(Long.MAX_VALUE);
        try (FileChannel file = FileChannel.open(Files.createTempFile("output", ""), READ, WRITE, DELETE_ON_CLOSE)) {
            spilling.spillTo(new OutputFile(() -> file));
            while (inMemory.size() < 4 << 20) {
                int start = inMemory.size();
                String more = text.repeat(1 + random.nextInt(100_000 / text.length()));
                for (Utf8Buffer buffer : List.of(inMemory, spilling)) {
                    buffer.appendEscaped(more);
                    buffer.append(start);
                    buffer.append(more);
                }
                assertThat(spilling.viewFrom(start)).isEqualTo(inMemory.viewFrom(start));
                if (random.nextInt(3) == 0) {
                    inMemory.truncate(start);
                    spilling.truncate(start);
                }
            }
            assertThat(spilling.array().length).isLessThan(2 << 20);
            assertThat(spilling.wholeFile().map(FileChannel.MapMode.READ_ONLY, 0, spilling.size()))
                    .isEqualTo(inMemory.viewFrom(0));
        }
    }
}
