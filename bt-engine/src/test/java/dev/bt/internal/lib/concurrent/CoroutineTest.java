package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoroutineTest {
    @Test
    void waitsForOtherRuntimesGiveWay() {
        String script = """
                fn hold(file) { while !fs(file).is_exists() { sleep(2) }; file }
                w = defworker('w.bt')
                spawn(fn() { println await(deftask(hold, 'a')); fs('b').write('') })
                spawn(fn() { println rpc(w, 'hold', 'b'); fs('c').write('') })
                spawn(fn() { println stream(fn() { yield(hold('c')) }).next() })
                spawn(fn() { fs('a').write('') })""";
        assertThat(Scripts.script(script)
                        .file("w.bt", "pub fn hold(file) { while !fs(file).is_exists() { sleep(2) }; file }")
                        .output())
                .isEqualTo("a\nb\nc");
    }

    @Test
    void eachHasACallDepthOfItsOwn() {
        String script = """
                fn down(n) { if n == 0 { yield(); 0 } else { 1 + down(n - 1) } }
                for 3 { spawn(fn() { println down(1500) }) }""";
        assertThat(Scripts.output(script)).isEqualTo("1500\n1500\n1500");
    }

    @Test
    void globalsStayCurrentInLoops() {
        assertThat(Scripts.output("n = 0\nfor 4 { spawn(fn() { for 250 { n += 1; yield() } }) }\nvwait()\nprint n"))
                .isEqualTo("1000");
    }

    @Test
    void aCoroutineMayResumeAnotherEvenFromItsSleep() {
        String script = """
                inner = spawn(fn() { print 'a'; yield(50000); print 'c' })
                spawn(fn() { print 'b'; resume(inner); print 'd'; resume(inner) })""";
        assertThat(Scripts.output(script)).isEqualTo("abcd");
    }

    @Test
    void busyCoroutinesDoNotStarveTimers() {
        String script = """
                rung = false
                for 2 { spawn(fn() { while !rung { yield() } }) }
                after(5, fn() { rung = true; print 'rang' })""";
        assertThat(Scripts.output(script)).isEqualTo("rang");
    }

    @Test
    void sleepBlocksInsideATag() {
        assertThat(Scripts.output(
                        "fn nap() { sleep(5); 'b' }\nspawn(fn() { print `a${nap()}c` })\nspawn(fn() { print 'd' })"))
                .isEqualTo("abcd");
    }

    @Test
    void aTimerSetInsideATagFires() {
        assertThat(Scripts.output("print `${type(set_timeout(fn() { print ' rang' }))}$`"))
                .isEqualTo("Timer rang");
    }

    @ParameterizedTest
    @ValueSource(strings = {"`${yield()}`", "`a${vwait()}`", "vwait()", "resume(co)"})
    void misuseFailsThatCoroutine(String code) {
        assertThat(Scripts.output("co = spawn(fn() { x = " + code + " })\nvwait()\nprint coro_state(co)"))
                .isEqualTo("failed");
    }

    @Test
    void exitEndsOnlyThatCallbackOrCoroutine() {
        assertThat(
                        Scripts.output(
                                "spawn(fn() { exit('a') })\nafter(0, fn() { exit('b') })\nafter(1, fn() { print 'c' })\nexit('0')"))
                .isEqualTo("0abc");
    }

    @Test
    void aFailedScriptUnwindsItsCoroutines() {
        Scripts.Ended ended = Scripts.script("""
                resume(spawn(fn() { defer { print 'unwound' }; try { yield(50000) } catch e { print 'caught' }; print 'on' }))
                spawn(fn() { print 'never started' })
                hold_timer()
                throw 'derailed'""").functions(TimeControl.class).run();
        assertThat(ended.error()).contains("derailed");
        assertThat(ended.output()).isEqualTo("unwound");
    }

    @Test
    void includeOnceStartsAfreshOnlyAfterTheScript() {
        String script = """
                include_once('a.bt')
                after(0, fn() { print '-' })
                vwait()
                include_once('a.bt')
                after(0, fn() { include_once('a.bt') })""";
        assertThat(Scripts.script(script).file("a.bt", "print 'a'").output()).isEqualTo("a-a");
    }
}
