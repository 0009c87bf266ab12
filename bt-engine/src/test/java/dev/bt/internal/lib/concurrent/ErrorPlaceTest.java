package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A failure in another runtime names the file and line where it happened. */
class ErrorPlaceTest {
    private static Scripts script(String source) {
        return Scripts.script("include('lib.bt'); w = defworker('w.bt')\n" + source)
                .file("lib.bt", "\n\nfn spill() { throw 'spilt' }\nfn check() { assert(false, 'off') }")
                .file("relay.bt", "pub fn relay() { rpc(defworker('w.bt'), 'refuse') }")
                .file("broken.bt", "pub fn ping() { 1 }\ninclude('lib.bt')\nspill()")
                .file("w.bt", """
                        include('lib.bt')
                        pub fn refuse() { throw 'no' }
                        pub fn fault() { assert(false, 'off') }
                        pub fn deep() { check() }
                        pub fn digest() { md5(1) }""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            try { rpc(w, 'fault') } catch e { print e }                      | off (w.bt:3)
            try { rpc(w, 'deep') } catch e { print e }                       | off (lib.bt:4)
            try { rpc(w, 'digest') } catch e { print e }                      | can cross (w.bt)
            try { rpc(defworker('broken.bt'), 'ping') } catch e { print e }  | has failed: uncaught throw: spilt (lib.bt:3)
            print await(w.send('refuse')).error                              | no (w.bt:2)
            t = w.send('refuse'); await(t); print t.error()                  | no (w.bt:2)
            w.send('refuse').on_done(fn(value) { print value.error })        | no (w.bt:2)
            s = w.stream('refuse'); s.collect(); print s.error()             | no (w.bt:2)
            print await(task(spill))                                         | spilt (lib.bt:3)
            s = stream(spill); s.collect(); print s.error()                  | spilt (lib.bt:3)
            print await(task(fn() { rpc(w, 'refuse') }))                     | no (w.bt:2)
            print await(task(fn() { throw 'here' }))                         | here (line 2)
            """)
    void aMessageEndsWithThePlace(String source, String ending) {
        assertThat(script(source).output()).endsWith(ending);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rpc(w, 'refuse')                                 | w.bt:2:
            rpc(w, 'fault')                                  | w.bt:3:
            rpc(defworker('relay.bt'), 'relay')              | w.bt:2:
            task(spill).await()                              | lib.bt:3:
            task_all([deftask(spill)])                       | lib.bt:3:
            task_race([deftask(spill)])                      | lib.bt:3:
            task(fn() { deftask(spill).await() }).await()    | lib.bt:3:
            """)
    void anUncaughtThrowShowsWhereItBeganAndWhoWaited(String source, String place) {
        assertThat(script(source).failure()).startsWith(place).contains("at main.bt:2:");
    }

    @Test
    void theFaultOfATaskShowsBothPlaces() {
        assertThat(script("task(check).await()").failure()).contains("main.bt:2:", "the task failed: lib.bt:4:");
    }
}
