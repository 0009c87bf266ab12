package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 64})
    void noValueIsLostOrReordered(int size) {
        String script = """
                last = 0
                for n in stream(fn() { for n in 1..3000 { yield(n) } }, {buffer_size: %d}) {
                    assert(n == last + 1)
                    last = n
                }
                print last""".formatted(size);
        assertThat(Scripts.output(script)).isEqualTo("3000");
    }

    @Test
    void anEmptyValueDoesNotEndALoop() {
        assertThat(Scripts.output("for v in stream(fn() { yield(); yield(1) }) { println type(v) }"))
                .isEqualTo("Empty\nInt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop { }",
                "sleep(50000)",
                "subscribe('none').next()",
                "spawn(fn() { loop { yield() } }); vwait()"
            })
    void theEndOfItsHolderStopsAProducer(String work) {
        String script = """
                await(deftask(fn() { stream(fn() { yield(1); %s }).next() }))
                while BT.stats().task.threads.active > 0 { sleep(2) }
                print BT.stats().task.pubsub.topics""".formatted(work);
        assertThat(Scripts.output(script)).isEqualTo("0");
    }

    @Test
    void coroutinesShareOneStream() {
        String script = """
                s = stream(fn() { for n in 1..300 { yield(n) } }, {buffer_size: 1})
                total = 0
                fn add(n) { total += n }
                for 3 { spawn(fn() { for n in s { add(n) } }) }
                vwait()
                print total""";
        assertThat(Scripts.output(script)).isEqualTo("45150");
    }

    @Test
    void subscribersGetCopiesOfTheirOwn() {
        assertThat(Scripts.output(
                        "a = subscribe('t')\nb = subscribe('t')\npublish('t', [1])\na.next().push(2)\nprint b.next()"))
                .isEqualTo("[1]");
    }

    @Test
    void aCallbackThatFallsBehindGetsWhatItHadAndNoMore() {
        String script = """
                got = 0
                subscribe('t', fn() { got += 1 })
                taken = 0
                for 1500 { taken += publish('t', 1) }
                vwait()
                print [taken, got, BT.stats().task.pubsub.dropped]""";
        assertThat(Scripts.output(script)).isEqualTo("[1024,1024,1]");
    }

    @Test
    void badOptionsAreNamed() {
        assertThat(Scripts.failure("stream(fn() { 1 }, {buffer_size: 0})")).contains("buffer_size of at least 1");
        assertThat(Scripts.failure("stream(fn() { 1 }, {buffer: 3})")).contains("no option 'buffer'");
    }
}
