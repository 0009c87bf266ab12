package dev.bt.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import org.junit.jupiter.api.Test;

class NameResolverTest {
    /** Says of the last name in the code whether it is global, and on which lines its symbol is written. */
    private static String lastName(String code) {
        Source source = Source.of("main.bt", code);
        Resolution resolution = NameResolver.resolve(Parser.parseFile(source));
        Symbol symbol = resolution.nodes().stream()
                .filter(Expr.Name.class::isInstance)
                .map(name -> resolution.symbolOf((Expr.Name) name))
                .reduce((earlier, later) -> later)
                .orElseThrow();
        return (symbol.owner() == null ? "global " : "local ")
                + symbol.writes().stream()
                        .map(write -> source.line(write.name().at()))
                        .toList();
    }

    @Test
    void aDeclarationHoldsForItsWholeFunction() {
        assertThat(lastName("x = 0\nfn f() { g = () -> x\nif 1 { let x = 1 } }"))
                .isEqualTo("local [3]");
        assertThat(lastName("fn f(x) {\nx += 1\n`${x}` }")).isEqualTo("local [1, 2]");
    }

    @Test
    void anAssignmentDeclaresOnlyAConstant() {
        assertThat(lastName("x = 0\nfn f() { x = 1 }")).isEqualTo("global [1, 2]");
        assertThat(lastName("fn f() { X = 1 }")).isEqualTo("local [1]");
    }

    @Test
    void aTagDeclaresNothing() {
        assertThat(lastName("fn f() { `${let x = 1}`\nx }")).isEqualTo("global [1]");
    }

    @Test
    void eachFunctionHasItsOwnReceiver() {
        assertThat(lastName("fn f() { this = 1\n() -> this }")).isEqualTo("local []");
    }

    @Test
    void namesAreBoundInHalfTypedCode() {
        assertThat(lastName("fn f(user) {\nx = )\nprint user.")).isEqualTo("local [1]");
        assertThat(lastName("fn f(user) { `${user.}` }")).isEqualTo("local [1]");
    }
}
