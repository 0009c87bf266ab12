package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerTest {
    private static Scripts with(String worker, String script) {
        return Scripts.script("w = defworker('w.bt')\n" + script).file("w.bt", worker);
    }

    @Test
    void anEditReplacesTheWorkerBehindOldHandlesToo() {
        String script = """
                print rpc(w, 'version')
                fs('w.bt').write('pub fn version() { 22 }')
                print [rpc(defworker('w.bt'), 'version'), rpc(w, 'version')]""";
        assertThat(with("pub fn version() { 1 }", script).output()).isEqualTo("1[22,22]");
    }

    @Test
    void anEditToWhatItIncludedAtItsStartReplacesItToo() {
        String script = """
                fs('late.bt').write('1')
                print rpc(w, 'next')
                fs('late.bt').write('2')
                print rpc(defworker('w.bt'), 'next')
                fs('first.bt').write('n = 70')
                print rpc(defworker('w.bt'), 'next')""";
        String worker = "include 'first.bt'\npub fn next() { include 'late.bt'; n += 1 }";
        assertThat(with(worker, script).file("first.bt", "n = 0").output()).isEqualTo("1271");
    }

    @Test
    void aWorkerThatFailedToLoadSaysWhyAndIsTriedAgain() {
        String script = """
                for 2 { try { rpc(w, 'ping') } catch e { println e.contains('not yet (line 1)') } }
                fs('ready').write('')
                print rpc(defworker('w.bt'), 'ping')""";
        assertThat(with("if !fs('ready').is_exists() { throw 'not yet' }\npub fn ping() { 'pong' }", script)
                        .output())
                .isEqualTo("true\ntrue\npong");
    }

    @Test
    void aThrownValueArrivesUnchanged() {
        assertThat(with("pub fn no() { throw {code: 7} }", "try { rpc(w, 'no') } catch e { print e.code }")
                        .output())
                .isEqualTo("7");
    }

    @Test
    void callingItselfIsAFault() {
        assertThat(with("pub fn me() { rpc(defworker('w.bt'), 'me') }", "rpc(w, 'me')")
                        .failure())
                .contains("its own worker");
    }

    @Test
    void closingAStreamStopsThatJobOnly() {
        String worker = """
                cleaned = 0
                pub fn feed() { defer { cleaned += 1; release_timer(); sleep(600000) }; yield(1); loop { } }
                pub fn count() { cleaned }""";
        String script = """
                for 2 {
                    s = w.stream('feed')
                    s.next()
                    hold_timer()
                    closed = date()
                    s.close()
                    print rpc(w, 'count')
                    assert(date().diff(closed) >= 249, 'the block could not wait for its 250 ms')
                }""";
        assertThat(with(worker, script).functions(TimeControl.class).output()).isEqualTo("12");
    }

    @Test
    void busyCoroutinesDoNotStarveJobs() {
        assertThat(with(
                                "for 2 { spawn(fn() { loop { yield() } }) }\npub fn ping() { 1 }",
                                "for 5 { print rpc(w, 'ping') }")
                        .output())
                .isEqualTo("11111");
    }

    @Test
    void theScriptOutlivesTheJobsOfAWorkerThatItClosed() {
        assertThat(with("pub fn note(n) { sleep(20); print n }", "for n in 1..3 { w.send('note', n) }\nw.close()")
                        .output())
                .isEqualTo("123");
    }

    @Test
    void anRpcThatTimesOutCanBeCaughtAndItsQueuedJobIsDropped() {
        String worker = """
                calls = 0
                pub fn hold() { while !fs('open').is_exists() { sleep(5) } }
                pub fn count() { calls += 1 }""";
        String script = """
                w.send('hold')
                hasty = w.with_timeout(20)
                try { rpc(hasty, 'count') } catch e { println [e.kind, e.code, e.message] }
                spawn(fn() { try { rpc(hasty, 'count') } catch e { println 'coroutine ' + e.code } })
                vwait()
                fs('open').write('')
                print [rpc(w, 'count'), rpc(w.with_timeout(600000), 'count')]""";
        assertThat(with(worker, script).output()).isEqualTo("""
                ["worker","timeout","the worker w.bt did not answer count() within 20 milliseconds"]
                coroutine timeout
                [1,2]""");
    }

    @Test
    void aPoolLosesNoJob() {
        String script = """
                w = defworker('w.bt', 3)
                callers = [1, 2, 3, 4].map(n -> deftask(fn() { let sum = 0; for i in 1..500 { sum += rpc(w, 'same', i) }; sum }))
                print await_all(callers)""";
        assertThat(Scripts.script(script).file("w.bt", "pub fn same(n) { n }").output())
                .isEqualTo("[125250,125250,125250,125250]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            w.close(); w.send('ping')      | is closed
            w.with_timeout(0)              | at least 1 millisecond
            w.with_timeout(9).close(); w.send('ping') | is closed
            w.send('pong')                 | has no 'pub fn pong'
            defworker('w.bt', 0)           | at least 1 runtime
            defworker('main.bt', 1025)     | BT_THREAD_LIMIT
            defworker('missing.bt')        | missing.bt
            """)
    void misuseIsNamed(String script, String message) {
        assertThat(with("pub fn ping() { 1 }", script).failure()).contains(message);
    }
}
