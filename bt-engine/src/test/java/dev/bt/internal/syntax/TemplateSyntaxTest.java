package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TreeText.error;
import static dev.bt.internal.syntax.TreeText.tree;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TemplateSyntaxTest {
    @Test
    void tagsAreClassified() {
        assertThat(tree("`a${x}${x + 1}${ }b${}c${ print x }$${true}`"))
                .isEqualTo(
                        "Template(BACKTICK ['a' Variable(x) Value((+ x 1)) 'bc' Code([Print(x false)]) Value(TRUE)])");
        assertThat(tree("`${ {k: 7}.k }$${ 1; 2 }$${include 'a'}`"))
                .isEqualTo(
                        "Template(BACKTICK [Value(Member(ObjectLiteral([(k 7)]) k)) Code([1 2]) Value(Call(include ['a']))])");
    }

    @Test
    void aScriptTagMayHoldAdjacentTags() {
        assertThat(tree("# TPL\n${ if a { print `${a}${b}` } }$."))
                .isEqualTo(
                        "Print(Template(FILE [Code([If(a [Print(Template(BACKTICK [Variable(a) Variable(b)]) false)] _)]) '.']) false)");
    }

    @Test
    void aLineBreakAfterTheOpenerMakesAScriptTag() {
        assertThat(tree("`${\n a = '}' }$`")).isEqualTo("Template(BACKTICK [Value(Assign(a _ '}'))])");
    }

    @Test
    void htmlMustTouchItsString() {
        assertThat(tree("html`a`")).isEqualTo("Template(HTML ['a'])");
        assertThat(tree("[html `a`]")).isEqualTo("ArrayLiteral([html Template(BACKTICK ['a'])])");
    }

    @Test
    void aMalformedTagKeepsItsPlaceInTheFile() {
        assertThat(tree("`\\n\\t${1 + )}x${2`"))
                .isEqualTo("Template(BACKTICK ['\n\t' Malformed(1:12) 'x' Malformed(1:15)])");
        assertThat(tree("# TPL\n\n${ `\\n${)}` }$"))
                .isEqualTo("Print(Template(FILE ['\n' Value(Template(BACKTICK ['\n' Malformed(3:9)]))]) false)");
    }

    @Test
    void aTagIsAUnitOfItsOwn() {
        assertThat(tree("loop { `${break}` }")).isEqualTo("While(_ _ [Template(BACKTICK [Malformed(1:11)])])");
        assertThat(tree("M = `${M = 1}`")).isEqualTo("Assign(M _ Template(BACKTICK [Value(Assign(M _ 1))]))");
    }

    @Test
    void fileTextIsKeptExactly() {
        assertThat(tree("#TPL note\r\na\\n`\r\n")).isEqualTo("Print(Template(FILE ['a\\n`\r\n']) false)");
    }

    @Test
    void otherDirectivesAreErrors() {
        assertThat(error("# tpl\n")).hasMessageContaining("unknown directive");
        assertThat(error("# TPLX\n")).hasMessageContaining("unknown directive");
    }

    @Test
    void onlyTheWordRawAloneTurnsEscapingOff() {
        assertThat(TreeText.parse("# TPL raw\r\n").kind()).isEqualTo(SyntaxTree.Kind.RAW_TEMPLATE);
        assertThat(TreeText.parse("# TPL raw // mail body\n").kind()).isEqualTo(SyntaxTree.Kind.RAW_TEMPLATE);
        assertThat(TreeText.parse("# TPL raw materials page\n").kind()).isEqualTo(SyntaxTree.Kind.TEMPLATE);
    }
}
