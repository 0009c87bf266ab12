package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.recovered;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
    private static List<Integer> errorLines(String code) {
        return Parser.parseFile(Source.of("main.bt", code)).errors().stream()
                .map(error -> error.source().line(error.at()))
                .toList();
    }

    @Test
    void eachMistakeIsReportedOnce() {
        assertThat(errorLines("""
                a = 1 +* 2
                fn f(x, 1) {
                    b = [1, ], 2]
                    if x { c = @ }
                    else { d = ) }
                }
                function g(a) {
                    return a
                }
                for x of xs {
                    print x
                }
                o = {class: 1, b 2}
                f() = 1
                print 'open
                )
                """)).containsExactly(1, 2, 3, 4, 5, 7, 10, 13, 13, 14, 15);
    }

    @Test
    void halfTypedCodeHasATree() {
        assertThat(recovered("total = user.")).isEqualTo("Assign(total _ Member(user ))");
        assertThat(recovered("fn f(a) { g(a, "))
                .isEqualTo("FunctionDeclaration(f Function(f [(a _)] [Call(g [a])]) false)");
        assertThat(recovered("x = 1 +\nlet y = 2")).isEqualTo("Assign(x _ (+ 1 Missing())); Let(y 2)");
        assertThat(recovered("f(1 +, 2); g()")).isEqualTo("Call(f [(+ 1 Missing()) 2]); Call(g [])");
        assertThat(recovered("if a { f(b. }\nc = 1")).isEqualTo("If(a [Call(f [Member(b )])] _); Assign(c _ 1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a = )\n", "@\n", "f() = 1\n", "if a { a = ] }\n"})
    void theErrorsOfOneFileAreBounded(String line) {
        assertThat(errorLines(line.repeat(50_000))).hasSize(100);
    }

    @Test
    void aSpanCoversItsNode() {
        String code = "x = (a + b) * f(c)[0] // note\n`\\t${ d.e }!`";
        List<Expr> statements = TreeText.parse(code).body().statements();
        Expr product = statements.get(0).children().get(1);
        Expr.Template template = (Expr.Template) statements.get(1);

        assertThat(List.of(
                        product.span(),
                        product.children().get(0).span(),
                        product.children().get(1).span(),
                        template.children().get(0).span()))
                .map(span -> code.substring(span.start(), span.end()))
                .containsExactly("(a + b) * f(c)[0]", "a + b", "f(c)[0]", "d.e");
        assertThat(template.parts())
                .map(part -> code.substring(part.span().start(), part.span().end()))
                .containsExactly("\\t", "${ d.e }", "!");
    }
}
