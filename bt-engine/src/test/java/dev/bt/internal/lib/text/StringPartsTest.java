package dev.bt.internal.lib.text;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StringPartsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '^', textBlock = """
            ['25'[0], 'a😀c'[1], 'a😀c'['2'], 'abc'[4 / 2], type('a'[1]), type('a'[-1])] => ["2","😀","c","c","Empty","Empty"]
            ('😀'.repeat(200) + 'x')[200] => x
            ['a=b=c'.split('=', 1), 'a=b='.split('=', 3), 'a=b'.split('=', 9), 'a=b'.split('=', 0)] => [["a=b=c"],["a","b",""],["a","b"],["a","b"]]
            ['😀bc'.split('', 2), 'a1b22c'.split(/[0-9]+/, 2)] => [["😀","bc"],["a","b22c"]]
            {length: 3}.length => 3
            """)
    void indexesAndSplits(String expression, String printed) {
        assertThat(output("result = " + expression + "\nprint result")).isEqualTo(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'ab'", "[1]", "bytes('a')"})
    void lengthPointsToLen(String value) {
        assertThat(failure("x = " + value + "\nprint x.length")).contains("use len()");
    }
}
