package dev.bt.internal.lib.core;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadDataTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '^', textBlock = """
            date('2031-02-30') => date
            date(empty) => date
            date(0).diff('soon') => date
            date(0).add(9223372036854775807, 'days') => date
            date.from_timestamp(9223372036854775807) => date
            base64('***').decode() => base64
            base64('/w==').decode() => base64
            bytes('***', 'base64') => base64
            bytes('abc', 'hex') => bytes
            bytes({hex: 'zz'}) => bytes
            bytes(empty, 'hex') => bytes
            bytes([1, 300]) => bytes
            url('no scheme').parse() => url
            url('http://a:99999').query() => url
            url.build({scheme: 'https', path: 'a'}) => url
            reqwest('ftp://127.0.0.1/').send() => url
            regex('(a') => regex
            'ten'.format_number() => number
            [1, 'x'].sum() => number
            (1).compare('x') => number
            fs('') => fs
            fs('a' + (0).to_char()) => fs
            fs('a').atomic_write('x', 'stale') => fs
            """)
    void isThrownWithItsKind(String call, String kind) {
        assertThat(output("try { " + call + " } catch e { print [e.kind, e.keys()] }"))
                .isEqualTo("[\"" + kind + "\",[\"kind\",\"message\",\"code\"]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date(0).add(1, 'moons')",
                "date(0).format('%Q')",
                "bytes('a', 'rot13')",
                "x = /(a/",
                "[[1]].sum()"
            })
    void aMistakeInTheProgramIsNotCaught(String call) {
        assertThat(failure("try { " + call + " } catch e { print 'caught' }")).doesNotContain("uncaught throw");
    }
}
