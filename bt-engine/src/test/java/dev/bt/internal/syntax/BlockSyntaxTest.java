package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.error;
import static dev.bt.internal.syntax.TreeText.recovered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.analysis.NameResolver;
import dev.bt.internal.analysis.Resolution;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockSyntaxTest {
    private static final List<String> FRAGMENTS =
            List.of(("${|${|}|}|}$|{|`|`|\\`|\\|'|\"|/|//|/*|*/|\n|\r\n| |a|(|)|,|#"
                            + "|${#if |${#if a}|${#else}|${#elseif |${#for |${#for a in b}|${#let a = |${#render |${#raw}"
                            + "|${#end}|${#end}|${#break}|${#|print |html")
                    .split("\\|"));

    private static Resolution resolve(String code) {
        return NameResolver.resolve(Parser.parseFile(Source.of("main.bt", code)));
    }

    @Test
    void aBlockSpansFromItsTagToItsEnd() {
        String code = "`a${#for x in xs}${#let y = x.z}b${#end}c`";
        Expr.Template template =
                (Expr.Template) TreeText.parse(code).body().statements().get(0);
        TemplatePart.ForBlock loop = (TemplatePart.ForBlock) template.parts().get(1);

        assertThat(List.of(loop.span(), loop.head().span(), loop.body().get(0).span()))
                .map(span -> code.substring(span.start(), span.end()))
                .containsExactly("${#for x in xs}${#let y = x.z}b${#end}", "for x in xs", "${#let y = x.z}");
    }

    @Test
    void aHalfTypedBlockKeepsWhatIsInIt() {
        assertThat(recovered("`${#if user.}a${b}`"))
                .isEqualTo("Template(BACKTICK [IfBlock([Branch(Member(user ) [Mistake([1:13]) 'a' Variable(b)"
                        + " Mistake([1:2])])] [])])");
    }

    @Test
    void blocksShareTheLimitOfNesting() {
        assertThat(error("# TPL\n" + "${#if a}".repeat(600) + "${#end}".repeat(600)))
                .hasMessageContaining("nested too deeply");
    }

    /** Each search for an end fails, and would be too slow to finish if it began again at every tag. */
    @ParameterizedTest
    @ValueSource(strings = {"${/* }", "${ { ", "${'", "${ ( `", "${#raw}", "${// "})
    void tagsWithoutEndsAreReadOnce(String tag) {
        assertThat(resolve("# TPL\n" + tag.repeat(200_000)).allErrors()).isNotEmpty();
    }

    @Property(seed = "7", tries = 3000, shrinking = ShrinkingMode.OFF)
    void anyTextHasATreeWithinItsSource(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder code = new StringBuilder(random.nextBoolean() ? "# TPL\n" : "`");
        for (int count = random.nextInt(16); count > 0; count--) {
            code.append(FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
        }
        Resolution resolution = resolve(code.append('`').toString());

        assertThat(resolution.nodes())
                .as("%s", code)
                .allSatisfy(node -> assertThat(List.of(
                                0, node.span().start(), node.at(), node.span().end(), code.length()))
                        .isSorted());
        assertThat(resolution.allErrors())
                .allSatisfy(error -> assertThat(error.at()).isBetween(0, code.length()));
    }
}
