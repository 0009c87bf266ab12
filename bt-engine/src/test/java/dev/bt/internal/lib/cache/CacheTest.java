package dev.bt.internal.lib.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache under several runs at once, and at its bound. */
class CacheTest {
    @Test
    void manyAskersShareOneCall() {
        assertThat(Scripts.output("""
                        askers = []
                        for n in 1..20 {
                            askers.push(deftask(fn() { cache('k', 600000, fn() { fs('calls').append('x'); sleep(100); [1] }) }))
                        }
                        print [await_all(askers).every(got -> got[0] == 1), fs('calls').read()]""")).isEqualTo("[true,\"x\"]");
    }

    @Test
    void aWaiterMakesItsOwnCallIfTheFirstFails() {
        assertThat(Scripts.output("""
                        first = deftask(fn() { cache('k', 600000, fn() { fs('begun').write(''); sleep(200); throw 'down' }) })
                        while !fs('begun').is_exists() { sleep(5) }
                        print cache('k', 600000, () -> 'own')""")).isEqualTo("own");
    }

    @Test
    void aWaiterKeepsItsOwnDeadline() {
        assertThat(Scripts.script("""
                                deftask(fn() { cache('k', 600000, fn() { fs('begun').write(''); sleep(600000) }) })
                                while !fs('begun').is_exists() { sleep(5) }
                                cache('k', 600000, () -> 'own')""").inRequest(1000).failure()).contains("exceeds 1000 milliseconds");
    }

    @Test
    void itIsBoundedByMemory() {
        String keptOf200 = """
                for n in 1..200 { cache(n, 600000, () -> %s) }
                kept = 0
                for n in 1..200 { try { cache(n, 600000, fn() { throw 'gone' }); kept++ } catch e {} }
                print kept""";
        for (String large : List.of("'x'.repeat(50000)", "[{a: 'x'.repeat(50000)}]", "'x'.repeat(2000).split('')")) {
            assertThat(Integer.parseInt(limited(keptOf200.formatted(large))))
                    .as(large)
                    .isBetween(1, 10);
        }
        assertThat(limited(keptOf200.formatted("'small'"))).isEqualTo("200");
        assertThat(limited("print cache('k', 600000, () -> 'x'.repeat(2000000)).len()"))
                .isEqualTo("2000000");
    }

    private static String limited(String script) {
        return Scripts.script(script).env("BT_CACHE_LIMIT", 1_000_000).output();
    }

    @Test
    void eachEngineHasItsOwn() {
        assertThat(Scripts.output("print cache('k', 600000, () -> 1)")).isEqualTo("1");
        assertThat(Scripts.output("print cache('k', 600000, () -> 2)")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void keysThatNeedEachOtherAreAFaultInEveryTask(int count) {
        assertThat(Scripts.script("""
                count = %d
                fn ask(n) {
                    cache(n, 600000, fn() {
                        fs('begun/' + n).write('')
                        while fs('begun').list().len() < count { sleep(5) }
                        ask((n + 1) %% count)
                    })
                }
                fs('begun').create_dir()
                tasks = [0, 1, 2].slice(0, count).map(n -> deftask(fn() { ask(n) }))
                while !tasks.every(t -> t.done()) { sleep(5) }
                print tasks.every(t -> t.error().contains('asks for its own key'))""".formatted(count)).inRequest(60_000).output())
                .isEqualTo("true");
    }
}
