package dev.bt.internal.lib.array;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.value.BtArray;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectionMethodsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ['1', '2'].map(int)                              | [1,2]
            [-1, 2].map(Math.abs)                            | [1,2]
            [1, 5, 2].reduce(Math.max)                       | 5
            ['b', 'c'].map('ab'.contains)                    | [true,false]
            [5, 6].map({k: 10, f: fn(x, i) { this.k * x + i }}.f) | [50,61]
            {a: '1'}.map(int)                                | {"a":1}
            [].sum()                                         | 0
            type([1, 2].sum()) + type([1, 2.0].sum())        | IntFloat
            ['1.5', 2, empty].sum()                          | 3.5
            [].max()                                         | empty
            [3, -1, 2].min()                                 | -1
            ['9.50', '10.00', null].max()                    | 10.00
            ['pear', 'apple'].min()                          | apple
            ['10', '9'].sort_by(s -> s)                      | ["9","10"]
            ['10', '9', 'x'].sort_by(s -> s)                 | ["10","9","x"]
            [2.5, 'a', null, 1, true].sort_by(v -> v)        | [null,true,1,2.5,"a"]
            [11, 2, 1, 12].sort_by(n -> n % 10)              | [11,1,2,12]
            [1, 2, 3].group_by(n -> n % 2)                   | {"1":[1,3],"0":[2]}
            ['😀', 'ｚ'].sort()                               | ["ｚ","😀"]
            [0.0, -0.0, float('nan'), float('nan'), 0].unique().len() | 4
            ['1', json(1)].unique().len()                    | 1
            [1, 2].map(n -> (m -> n)).unique().len()         | 2
            """)
    void gives(String expression, String expected) {
        assertThat(output("x = " + expression + "\nprint x")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1].map('int')                           | map() needs a function
            [1].sort(5)                              | sort() needs a function
            [1, 'x'].sum()                           | String at index 1
            [9223372036854775807, 1].sum()           | does not fit an Int
            [{}, {}].sort_by(v -> v)                 | have no order
            ring.clone()                             | cyclic
            ring.flat(1000000)                       | cyclic
            ring.join()                              | cyclic
            [ring, ring].max()                       | cyclic
            """)
    void refuses(String expression, String message) {
        assertThat(failure("ring = [1]\nring.push(ring)\nx = " + expression)).contains(message);
    }

    @Test
    void floatKeysSortWithBothZerosAsEqualAndNaNLast() {
        String script = """
                keys = {nan: float('nan'), zero: 0.0, low: -1.5, negated: float('-0'), high: 2.5, also: 0.0,
                    top: float('inf'), bottom: float('-inf'), tiny: -1e-300}
                print keys.keys().sort_by(name -> keys[name]).join(' ')""";
        assertThat(output(script)).isEqualTo("bottom low tiny zero negated also high top nan");
    }

    @Property(tries = 200, seed = "44")
    void textSortsByCodePoint(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> letters = List.of("a", "\0", "b", "é", "語", "ｚ", "😀").subList(0, 1 + random.nextInt(7));
        List<String> words = Stream.generate(() -> random.ints(random.nextInt(7), 0, letters.size())
                        .mapToObj(letters::get)
                        .collect(Collectors.joining()))
                .limit(40)
                .toList();
        BtArray sorted = ArrayOrdering.sort(BtArray.copyOf(words), null, null);
        assertThat(sorted.toArray())
                .isEqualTo(words.stream()
                        .sorted(Comparator.comparing(word -> word.codePoints().toArray(), Arrays::compare))
                        .toArray());
    }

    @Test
    void fillReachesEveryElementAtAnyLength() {
        String script = """
                for value in [7, 'x', true] {
                    let list = []
                    for size in 40 {
                        assert(list.fill(value).filter(each -> each === value).len() == size && list.len() == size)
                        list.push(null)
                    }
                    print list.len() + ' '
                }""";
        assertThat(output(script)).isEqualTo("40 40 40 ");
    }

    @Test
    void aBuiltinCallbackGetsTheElementAlone() {
        assertThat(output("out = []\nlist = ['a', 'b']\nlist.each(out.push)\nprint out"))
                .isEqualTo("[\"a\",\"b\"]");
    }

    @Test
    void aSortThatThrowsLeavesTheArrayAlone() {
        assertThat(output(
                        "a = [3, 1, 2]\ntry { a.sort_by(fn(n) { if n == 2 { throw 'no' }\nn }) } catch e { print a }"))
                .isEqualTo("[3,1,2]");
    }

    @Test
    void aLoopKeepsItsElementsWhileTheArrayIsSortedAndFilled() {
        assertThat(output("a = [3, 1, 2]\nfor n in a { print n\na.sort().reverse().fill(0).pop() }"))
                .isEqualTo("312");
    }

    @Test
    void anOptionalComparisonMayBePassedOn() {
        assertThat(output("fn sorted(list, compare) { list.sort(compare) }\nprint sorted(['b', 'a'])"))
                .isEqualTo("[\"a\",\"b\"]");
    }
}
