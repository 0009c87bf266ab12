package dev.bt.internal.lib.array;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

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
