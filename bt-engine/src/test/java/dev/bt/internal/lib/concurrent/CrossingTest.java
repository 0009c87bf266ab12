package dev.bt.internal.lib.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrossingTest {
    @Property(seed = "6", tries = 200)
    void aCopyEqualsItsOriginalAndSharesNoContainer(@ForAll("data") Object original) {
        String text = Values.display(original);
        Object copy = Copier.copy(original, "a value");
        assertThat(Values.display(copy)).isEqualTo(text);
        spoil(copy);
        assertThat(Values.display(original)).isEqualTo(text);
    }

    private static void spoil(Object value) {
        if (value instanceof BtArray array) {
            for (int i = 0; i < array.size(); i++) {
                spoil(array.get(i));
                array.set(i, -1L);
            }
        } else if (value instanceof BtObject object) {
            for (int i = 0; i < object.size(); i++) {
                spoil(object.valueAt(i));
                object.put(object.keyAt(i), -1L);
            }
            object.put("spoilt", true);
        }
    }

    @Provide
    Arbitrary<Object> data() {
        Arbitrary<String> word = Arbitraries.strings().withChars("ab1é").ofMaxLength(3);
        return Arbitraries.recursive(
                () -> Arbitraries.<Object>oneOf(
                        Arbitraries.longs(), Arbitraries.doubles(), word, Arbitraries.of(true, Nil.NULL)),
                inner -> Arbitraries.<Object>oneOf(
                        inner.list().ofMaxSize(4).map(BtArray::copyOf),
                        Arbitraries.maps(word, inner).ofMaxSize(4).map(entries -> {
                            BtObject object = new BtObject().put("removed", 0L);
                            entries.forEach(object::put);
                            object.remove("removed");
                            return object;
                        })),
                0,
                3);
    }

    @Test
    void functionsClassesAndTagsTakeWhatTheyName() {
        String script = """
                unit = 'kg'
                fn even(n) { if n == 0 { true } else { odd(n - 1) } }
                fn odd(n) { if n == 0 { false } else { even(n - 1) } }
                class Box { items: []
                    pub add(n) { this.items.push(n); `${this.items.len()}${unit}` } }
                fn start() {
                    let count = 0
                    fn bump() { count += 1 }
                    task(fn() { bump(); bump(); [count, even(10), Box::new().add(1)] })
                }
                print start().await()""";
        assertThat(Scripts.output(script)).isEqualTo("[2,true,\"1kg\"]");
    }

    @Test
    void keysShadowedNamesAndRegexLiteralsElsewhereDoNotMatter() {
        assertThat(Scripts.output("db = md5(1)\nword = /a/\nprint task(fn(word) { let r = {db: word}; r }, 1).await()"))
                .isEqualTo("{\"db\":1}");
    }

    @Test
    void aGrowingStringIsCutLoose() {
        String script = """
                s = 'x'.repeat(300)
                s += 'y'
                job = task(fn() { for 20000 { s += 't' }; s.contains('m') })
                for 20000 { s += 'm' }
                print [job.await(), s.contains('t')]""";
        assertThat(Scripts.output(script)).isEqualTo("[false,false]");
    }

    @Test
    void tasksAndWorkersPassByReference() {
        String script = """
                w = defworker('w.bt')
                job = w.send('ping')
                print await(deftask(fn(box) { [await(box.job), rpc(w, 'ping')] }, {job: job}))
                print task(fn() { job }).await() == job""";
        assertThat(Scripts.script(script)
                        .file("w.bt", "n = 0\npub fn ping() { n += 1 }")
                        .output())
                .isEqualTo("[1,2]true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            when = md5(1); task(fn() { when })                  | the global 'when' cannot be copied
            task(fn(f) { 1 }, fn() { 1 })                       | a value of type Fn
            class A { x: 1 }; task(fn(a) { 1 }, A::new())       | an instance of a class
            a = []; a.push(a); task(fn(a) { 1 }, a)             | contains itself
            a = []; for 128 { a = [a] }; task(fn(a) { 1 }, a)   | more than 128 deep
            a = [1]; for 60 { a = [a, a] }; task(fn(a) { 1 }, a)| more than 100000 values
            task(fn(s) { 1 }, 'x'.repeat(17000000))             | 16 MiB
            task(fn() { md5(1) }).await()                       | the result cannot be copied
            task(fn() { throw md5(1) }).await()                 | the thrown value cannot be copied
            publish('a', subscribe('b'))                        | a value of type Stream
            """)
    void whatCannotCrossIsNamed(String script, String message) {
        assertThat(Scripts.failure(script)).contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "task(fn(when) { `${when}` }, 7)",
                "task(fn(when) { `${seven()}` }, 0)",
                "task(fn() { let when = 7; `${[0].map(n -> n + when)[0]}` })",
                "start = fn(when) { task(fn() { `${when}` }) }; start(7)",
                "start = fn(when) { let made = []; `${made.push(task(fn() { when }))}`; made[0] }; start(7)",
                "task(fn() { `${#for size in [0]}${#end}${size}` })"
            })
    void aTaskTakesTheGlobalsThatItsTagsUseAndNoneThatALocalHides(String start) {
        assertThat(Scripts.output("when = md5(1); size = 7; fn seven() { 7 }\nstarted = if true { " + start
                        + " }\nprint started.await()"))
                .isEqualTo("7");
    }
}
