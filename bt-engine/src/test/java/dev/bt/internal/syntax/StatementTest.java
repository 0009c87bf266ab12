package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.error;
import static dev.bt.internal.syntax.TreeText.tree;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StatementTest {
    @Test
    void bareNamesDeclare() {
        assertThat(tree("a b\nc")).isEqualTo("BareDeclaration([a b]); BareDeclaration([c])");
        assertThat(tree("if x { c }")).isEqualTo("If(x [c] _)");
        assertThat(tree("true\nLimit\nthis")).isEqualTo("TRUE; Limit; this");
    }

    @Test
    void bareCalls() {
        assertThat(tree("include 'a' + b")).isEqualTo("Call(include [(+ 'a' b)])");
        assertThat(tree("echo(1, 2)")).isEqualTo("Call(echo [1 2])");
    }

    @Test
    void returnTakesAnOperandOnlyOnItsLine() {
        assertThat(tree("return\n5")).isEqualTo("Return(_); 5");
        assertThat(tree("print\n5")).isEqualTo("Print(5 false)");
        assertThat(tree("ok || return 1 + 2")).isEqualTo("(OR ok Return((+ 1 2)))");
    }

    @Test
    void elseChains() {
        assertThat(tree("if a {1}\nelseif b {2}; else if c {3} else {4}"))
                .isEqualTo("If(a [1] If(b [2] If(c [3] [4])))");
        assertThat(tree("if a {1}\n-1")).isEqualTo("If(a [1] _); -1");
    }

    @Test
    void aBraceStartsALineOnlyAfterAnExpression() {
        assertThat(tree("while a\n{}")).isEqualTo("While(_ a [])");
        assertThat(error("fn f()\n{}")).hasMessageContaining("must be on the same line");
    }

    @Test
    void loops() {
        assertThat(tree("for {}")).isEqualTo("While(_ _ [])");
        assertThat(tree("for n step 2 {}")).isEqualTo("For(_ _ _ [] Count(n 2) [])");
        assertThat(tree("for k _ in o {}")).isEqualTo("For(_ k _ [] Each(o) [])");
        assertThat(tree("for i in 3 step 2 {}")).isEqualTo("For(_ _ i [] Count(3 2) [])");
        assertThat(tree("for:x k, v in 1.. step 2 { break:x }")).isEqualTo("For(x k v [] Range(1 _ 2) [Break(x)])");
        assertThat(tree("for ..3 {}")).isEqualTo("For(_ _ _ [] Range(_ 3 _) [])");
        assertThat(tree("for (a b) in rows {}")).isEqualTo("For(_ _ _ [a b] Each(rows) [])");
    }

    @Test
    void jumpsNeedALoopWithinReach() {
        assertThat(error("break")).hasMessageContaining("'break' is not inside a loop");
        assertThat(error("for:a 1 { continue:b }")).hasMessageContaining("labelled 'b'");
        assertThat(error("loop { f(() -> break) }")).hasMessageContaining("not inside a loop");
        assertThat(error("loop { defer { break } }")).hasMessageContaining("not inside a loop");
        assertThat(error("while break {}")).hasMessageContaining("not inside a loop");
        assertThat(tree("loop { defer {}; break }")).isEqualTo("While(_ _ [Defer([]) Break(_)])");
    }

    @Test
    void deferIsAWordOnlyBeforeABlock() {
        assertThat(tree("defer = defer(1)")).isEqualTo("Assign(defer _ Call(defer [1]))");
    }

    @Test
    void publicFunctionsStandAtTopLevel() {
        assertThat(tree("pub fn f() {}")).isEqualTo("FunctionDeclaration(f Function(f [] []) true)");
        assertThat(error("fn f() { pub fn g() {} }")).hasMessageContaining("'pub' marks only");
    }

    @Test
    void classes() {
        assertThat(tree("class A { pub x: 1, y\n new() {} }"))
                .isEqualTo("ClassDeclaration(A [(x true 1) (y false _) (new false Function(new [] []))])");
    }

    @Test
    void useLists() {
        assertThat(tree("use o{a, b,}")).isEqualTo("Use(o [a b])");
        assertThat(tree("use o\n{a: 1}")).isEqualTo("Use(o []); ObjectLiteral([(a 1)])");
    }

    @Test
    void aConstantIsDefinedOnce() {
        assertThat(error("if a { M = 1 } else { M = 2 }")).hasMessageContaining("'M' is already defined on line 1");
        assertThat(error("fn f() { M = 1 }\nclass M {}")).hasMessageContaining("'M' is already defined");
        assertThat(error("(M) = a\nf = () -> M = 1")).hasMessageContaining("'M' is already defined");
        assertThat(tree("() -> M = 1; () -> M = 2"))
                .isEqualTo("Function(_ [] [Assign(M _ 1)]); Function(_ [] [Assign(M _ 2)])");
    }

    @Test
    void aConstantIsNoVariable() {
        assertThat(error("M += 1")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("M++")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("let M")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("a M")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("M -> 1")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("fn f(M) {}")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("for M in a {}")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("for (M) in a {}")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("try {} catch M {}")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("use o{M}")).hasMessageContaining("the constant 'M' cannot be");
        assertThat(error("print M$")).hasMessageContaining("cannot have '$'");
    }

    @Test
    void habitsOfOtherLanguagesGetAdvice() {
        assertThat(error("const Max = 1")).hasMessageContaining("there is no 'const'");
        assertThat(error("var x = 1")).hasMessageContaining("there is no 'var'");
        assertThat(error("function f(a) {}")).hasMessageContaining("write 'fn name");
        assertThat(error("x = new Point()")).hasMessageContaining("Name::new");
        assertThat(error("a?.b")).hasMessageContaining("there is no '?.'");
        assertThat(error("a.map(x => x)")).hasMessageContaining("'x -> ...'");
        assertThat(error("for (let i = 0; i < 3; i++) {}")).hasMessageContaining("'for i in 0..9'");
        assertThat(error("for x of xs {}")).hasMessageContaining("found 'of'");
        assertThat(error("try {} catch (e) {}")).hasMessageContaining("without parentheses");
        assertThat(error("rows.map(row -> {id: row.id})")).hasMessageContaining("'({key: value})'");
        assertThat(error("match n { 1 => {'id': n} }")).hasMessageContaining("'({key: value})'");
        assertThat(error("switch (x) {\n case 1: f() }")).hasMessageContaining("there is no 'switch'");
        assertThat(error("class A extends B {}")).hasMessageContaining("no inheritance");
        assertThat(error("$a .= 'x'")).hasMessageContaining("'+='");
        assertThat(error("<h1>Hi</h1>")).hasMessageContaining("'# TPL'");
    }
}
