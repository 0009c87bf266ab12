package dev.bt.language;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtraArgumentsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'a'.to_uppercase('tr')                          | to_uppercase() takes no arguments, but was given 1
            int('11', 2)                                    | int() takes at most 1 argument, but was given 2
            Math.abs(1, 2)                                  | abs() takes at most 1 argument, but was given 2
            [1].slice(0, 1, 2, 3, 4)                        | slice() takes at most 2 arguments, but was given 5
            type(1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9)       | type() takes at most 1 argument, but was given 18
            print [1].join(',', 2)                          | join() takes at most 1 argument
            f = [1].pop; f(0)                               | pop() takes no arguments
            [1]['pop'](0)                                   | pop() takes no arguments
            call('int', 1, 2)                               | int() takes at most 1 argument
            date.year(1)                                    | year() takes no arguments
            try { 'a'.trim('a') } catch e {}                | trim() takes no arguments
            """)
    void anExtraArgumentIsAFault(String call, String message) {
        assertThat(failure(call)).contains("main.bt:1", message);
    }

    @Test
    void aCallbackGetsOnlyWhatItTakes() {
        assertThat(output("""
                stack = [7, 8, 9]
                print [['1', '2'].map(int), [0, 0].map(stack.pop), [1, 2].reduce(string), 'a'.replace(/a/, stack.len)]
                """)).isEqualTo("[[1,2],[9,8],\"1\",\"1\"]");
    }

    @Test
    void aSubscriberGetsOnlyWhatItTakes() {
        assertThat(output("""
                stack = [1, 2]
                s = subscribe('t', stack.pop)
                publish('t', 'x')
                fn wait() { if stack.len() == 1 { s.close(); print stack } else { after(1, wait) } }
                wait()
                """)).isEqualTo("[1]");
    }
}
