package dev.bt.language;

import static dev.bt.Scripts.output;
import static dev.bt.Scripts.script;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TagValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            if n { 'a' } else { 'b' }                        | <a>
            if !n { 'a' } elseif n > 5 { 'b' } else { n + 1 } | <2>
            if !n { 'a' }                                    | <>
            if n { if n { 'deep' } else { print 'no' } }     | <deep>
            if n { print 'once' } else { 'b' }               | <once>
            if n { show() }                                  | <shown>
            if n { show(); if n { 'b' } }                    | <shown>
            if n { include('part.bt') }                      | <part>
            if n { secret = 'k' }                            | <>
            if n { let m = 2; m }                            | <>
            if n { for 2 { 'a' }; 'b' }                      | <>
            if n { return 'r' } else { 'b' }                 | <r>
            if n { [1, 2].map(v -> n += v).len() }           | <2>
            try { throw 'e' } catch e { e }                  | <e>
            if n { 'a' }; 2                                  | <>
            """)
    void aBranchInsertsItsValueUnlessItActs(String tag, String expected) {
        assertThat(script("n = 1; fn show() { print 'shown' }; print `<${ " + tag + " }$>`")
                        .file("part.bt", "# TPL\npart")
                        .output())
                .isEqualTo(expected);
    }

    @Test
    void theValueOfABranchIsEscaped() {
        assertThat(output("v = '<i>'; print html`${ if v { '<b>' + v } }$`")).isEqualTo("<b>&lt;i&gt;");
    }

    @Test
    void textsThatExtendTheSameStartStayApart() {
        assertThat(output("""
                fn plain(s, x) { `${s}${x}` }
                fn markup(s, x) { html`${s}${x}` }
                for add in [plain, markup] {
                    start = add(add('', 'x'.repeat(300)), '.')
                    both = [add(start, 'a'), add(start, '<'), start]
                    print both.map(s -> s.slice(299))
                }
                """)).isEqualTo("[\"x.a\",\"x.<\",\"x.\"][\"x.a\",\"x.&lt;\",\"x.\"]");
    }

    @Test
    void extendedMarkupKeepsItsContext() {
        assertThat(output("""
                s = html`${'x'.repeat(300)}<a href="?q=`
                for v in ['a b', '&'] { s = html`${s}${v}` }
                print html`${s}">`.slice(300)
                """)).isEqualTo("<a href=\"?q=a%20b%26\">");
    }
}
