package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;

class DeferTest {
    @Test
    void aBlockRegistersEachTimeItIsReached() {
        assertThat(Scripts.output(
                        "fn f() { for 3 { defer { print 'd' } }; if false { defer { print 'no' } }; print 'f' }\nf()"))
                .isEqualTo("fddd");
    }

    @Test
    void aFailingBlockStopsNeitherTheOthersNorTheResult() {
        assertThat(Scripts.output(
                        "fn f() { defer { print 'a' }; defer { throw 'spilt' }; defer { return 2 }; 1 }\nprint f()"))
                .isEqualTo("a1");
    }

    @Test
    void aBlockMayGiveWayInACoroutine() {
        assertThat(Scripts.output("spawn(fn() { defer { yield(); print 'c' }; print 'a' })\nspawn(fn() { print 'b' })"))
                .isEqualTo("abc");
    }

    @Test
    void endlessBlocksAfterACancellationAreCutShort() {
        Scripts.Ended ended = Scripts.script("""
                fn f() { defer { loop { } }; defer { print 'cleaned'; release_timer() }; hold_timer(); expire(); loop { } }
                fn g() { defer { loop { } }; try { f() } catch e { print 'caught' } }
                g()
                print 'on'""")
                .functions(TimeControl.class)
                .inRequest(600_000)
                .run();
        assertThat(ended.error()).contains("exceeds 600000 milliseconds");
        assertThat(ended.output()).isEqualTo("cleaned");
    }

    @Test
    void aCancellationKeepsItsPlaceWhileTheBlocksRun() {
        Scripts.Ended ended = Scripts.script("x = 0\ndefer { x = 1 }\nprint 'in'; expire_in(20); sleep(600000)")
                .functions(TimeControl.class)
                .inRequest(600_000)
                .run();
        assertThat(ended.output()).isEqualTo("in");
        assertThat(ended.error()).startsWith("main.bt:3:");
    }
}
