package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.error;
import static dev.bt.internal.syntax.TreeText.parse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeSourceTest {
    private static final int MANY = 50_000;

    @ParameterizedTest
    @ValueSource(strings = {"(", "[", "{a:", "-", "!", "a=", "a?", "a->", "2**", "if ", "loop{", "print ", "f(a=fn(b="})
    void deepNestingIsRefused(String opener) throws Exception {
        assertThat(onLargeStack(() ->
                        error(opener.replace("-", "- ").replace("- >", "->").repeat(MANY) + "1")))
                .hasMessageContaining("nesting limit is 500");
    }

    @Test
    void nestingUpToTheLimitIsAccepted() throws Exception {
        assertThat(onLargeStack(() -> TreeText.tree("(".repeat(500) + "1" + ")".repeat(500))))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {" + 1", " && a", ".b()", "[0]"})
    void longChainsNeedNoStack(String link) {
        assertThat(parse("a" + link.repeat(MANY)).body().statements()).hasSize(1);
    }

    @Test
    void longElseChainsNeedNoStack() {
        assertThat(parse("if a {}" + " else if b {}".repeat(MANY)).body().statements())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"${a} ", "${\na} ", "${)} "})
    void aTemplateMayHaveManyTags(String tag) {
        Expr template = parse("`" + tag.repeat(MANY) + "`").body().statements().get(0);

        assertThat(((Expr.Template) template).parts()).hasSize(2 * MANY);
    }

    /** The engine parses on script threads. Whether the limit fits a default stack depends on the JIT. */
    private static <T> T onLargeStack(Callable<T> parsing) throws Exception {
        FutureTask<T> task = new FutureTask<>(parsing);
        new Thread(null, task, "parser", 16 << 20).start();
        return task.get();
    }
}
