package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.error;
import static dev.bt.internal.syntax.TreeText.tree;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LexicalTest {
    @Test
    void numbers() {
        assertThat(tree("[1_000, 010, 1_0.2_5, 7.len()]"))
                .isEqualTo("ArrayLiteral([1000 10 10.25 Call(Member(7 len) [])])");
        assertThat(tree("[-3, -0.0]")).isEqualTo("ArrayLiteral([-3 0.0])");
        assertThat(error("9223372036854775808")).hasMessageContaining("largest Int");
        assertThat(error("x = .5")).hasMessageContaining("'0.5'");
        assertThat(error("list.0")).hasMessageContaining("list[0]");
    }

    @Test
    void exponents() {
        assertThat(tree("[1.5e3, 1e3, 2E-2, -1_0e+1]")).isEqualTo("ArrayLiteral([1500.0 1000.0 0.02 -100.0])");
        assertThat(tree("[1e, 1e-x]")).isEqualTo("ArrayLiteral([1 e 1 (- e x)])");
        assertThat(error("1e309")).hasMessageContaining("largest Float");
    }

    @Test
    void onlyKnownEscapesAreDecoded() {
        assertThat(tree("'a\\tb\\'\\d\\\\'")).isEqualTo("'a\tb'\\d\\'");
    }

    @Test
    void lineEndingsInStringsAreLineFeeds() {
        assertThat(tree("'a\r\nb'\r\n`c\r\nd`\r\n")).isEqualTo("'a\nb'; Template(BACKTICK ['c\nd'])");
        assertThat(tree("`${'\\r\\n'}`")).isEqualTo("Template(BACKTICK [Value('\r\n')])");
    }

    @Test
    void aSlashIsARegexOrADivisionByWhatPrecedesIt() {
        assertThat(tree("x = a / b / 2")).isEqualTo("Assign(x _ (/ (/ a b) 2))");
        assertThat(tree("f(/a\\/b/gi)")).isEqualTo("Call(f [RegexLiteral(a\\/b gi)])");
        assertThat(tree("x /= 2")).isEqualTo("Assign(x / 2)");
        assertThat(error("return /a/")).hasMessageContaining("needs parentheses");
    }

    @Test
    void aBlockCommentIsNoLineBreak() {
        assertThat(tree("f /* a\nb */ (1) // c\n(2)")).isEqualTo("Call(f [1]); 2");
    }

    @Test
    void namesAndSpacesMayBeUnicode() {
        assertThat(tree("café =　नाम + 𠮷2")).isEqualTo("Assign(café _ (+ नाम 𠮷2))");
    }

    @Test
    void strayCharactersAreErrors() {
        assertThat(error("a = 1 @")).hasMessageContaining("1:7: unexpected character '@'");
        assertThat(error("a\n# note")).hasMessageContaining("a comment starts with '//'");
        assertThat(error("a = “x”")).hasMessageContaining("straight quotes");
    }

    @Test
    void unterminatedLiteralsPointAtTheirStart() {
        assertThat(error("x = 'a\nb")).hasMessageContaining("1:5: this string is never closed");
        assertThat(error("x = `a\\`")).hasMessageContaining("1:5: this string is never closed");
        assertThat(error("1 /* a")).hasMessageContaining("1:3: this comment is never closed");
        assertThat(error("x = /a\n/")).hasMessageContaining("1:5: this regex is never closed");
    }

    @Test
    void theEarliestMistakeIsReported() {
        assertThat(error("x = )\n'open")).hasMessageContaining("1:5:");
    }

    @Test
    void aShebangLineIsSkipped() {
        assertThat(tree("#!/usr/bin/env bt\nprint 1")).isEqualTo("Print(1 false)");
    }
}
