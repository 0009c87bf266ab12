package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.error;
import static dev.bt.internal.syntax.TreeText.tree;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExpressionTest {
    @Test
    void precedence() {
        assertThat(tree("a ?? b || c && d | e ^ f & g == h < i << j + k * l ** m"))
                .isEqualTo("(COALESCE a (OR b (AND c (| d (^ e (& f (== g (< h (<< i (+ j (* k (** l m))))))))))))");
        assertThat(tree("a - b - c")).isEqualTo("(- (- a b) c)");
        assertThat(tree("a ** b ** c")).isEqualTo("(** a (** b c))");
        assertThat(tree("-a ** 2 + ~b")).isEqualTo("(+ (** (NEGATE a) 2) (BIT_NOT b))");
    }

    @Test
    void notTakesInComparisons() {
        assertThat(tree("!a == b && c")).isEqualTo("(AND (NOT (== a b)) c)");
    }

    @Test
    void conditionalsAndAssignmentsNestToTheRight() {
        assertThat(tree("a ? b : c ? d")).isEqualTo("If(a b If(c d _))");
        assertThat(tree("a = b += 1")).isEqualTo("Assign(a _ Assign(b + 1))");
    }

    @Test
    void anOperatorContinuesTheLineUnlessASemicolonEndsIt() {
        assertThat(tree("a = 5\n-1")).isEqualTo("Assign(a _ (- 5 1))");
        assertThat(tree("a = 5; -1")).isEqualTo("Assign(a _ 5); -1");
        assertThat(tree("list\n  .len()")).isEqualTo("Call(Member(list len) [])");
    }

    @Test
    void bracketsAndIncrementsOnANewLineStartAfresh() {
        assertThat(tree("a = b\n(c)\n[1]\n++d")).isEqualTo("Assign(a _ b); c; ArrayLiteral([1]); Increment(d 1 true)");
        assertThat(tree("[a[1] a [1] f (2)]")).isEqualTo("ArrayLiteral([Index(a 1) a ArrayLiteral([1]) Call(f [2])])");
    }

    @Test
    void separatorsAreOptional() {
        assertThat(tree("[1 2,, 3; 4,]")).isEqualTo("ArrayLiteral([1 2 3 4])");
        assertThat(error("[, 1]")).hasMessageContaining("cannot start with ','");
    }

    @Test
    void objectKeysAreTakenAsWritten() {
        assertThat(tree("{1.50: a, 'b c': 2 go() {}}"))
                .isEqualTo("ObjectLiteral([(1.50 a) (b c 2) (go Function(go [] []))])");
        assertThat(error("x = {class: 1}")).hasMessageContaining("must be quoted");
    }

    @Test
    void arrows() {
        assertThat(tree("f = a -> (b, c = 1) -> { a }"))
                .isEqualTo("Assign(f _ Function(_ [(a _)] [Function(_ [(b _) (c 1)] [a])]))");
    }

    @Test
    void defaultsAreLiterals() {
        assertThat(tree("f = (a = -1, b = {k: [`${x}`]}) -> 0"))
                .isEqualTo("Assign(f _ Function(_ [(a -1) (b ObjectLiteral([(k ArrayLiteral(['${x}']))]))] [0]))");
        assertThat(error("fn f(a, b = [a]) {}")).hasMessageContaining("1:14: a default must be a literal");
    }

    @Test
    void targets() {
        assertThat(tree("(a b) = c")).isEqualTo("Destructure([a b] c)");
        assertThat(tree("(a) = c")).isEqualTo("Destructure([a] c)");
        assertThat(tree("a.b[0]--")).isEqualTo("Increment(Index(Member(a b) 0) -1 false)");
        assertThat(error("f() = 1")).hasMessageContaining("can change only");
        assertThat(error("true = 1")).hasMessageContaining("can change only");
        assertThat(error("++1")).hasMessageContaining("can change only");
        assertThat(error("(o.a, b) = c")).hasMessageContaining("a plain name");
    }

    @Test
    void classCallsAreMethodCalls() {
        assertThat(tree("A::new(1)")).isEqualTo("Call(Member(A new) [1])");
        assertThat(error("A::b")).hasMessageContaining("expected '('");
    }

    @Test
    void matchArms() {
        assertThat(tree("match x { 1 => a, -1 => { b } _ => c }")).isEqualTo("Match(x [(1 a) (-1 [b]) (_ c)])");
    }

    @Test
    void unbalancedBracketsNameTheirOpener() {
        assertThat(error("f(1,\n2")).hasMessageContaining("1:2: this '(' is never closed");
        assertThat(error("[1,\n2)")).hasMessageContaining("']' to close the '[' on line 1");
    }
}
