package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Print;
import dev.bt.internal.syntax.Expr.Template;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Parses source text. It always gives a tree: errors are listed beside it, or for a tag in {@link TemplatePart.Malformed},
 * and what could not be read is left out or {@link Expr.Missing}. The rules about names and jumps are the resolver's.
 */
public final class Parser {
    private static final String TEMPLATE_DIRECTIVE = "TPL";

    private Parser() {}

    /** Parses a script or, if its first line says so, a template file. */
    public static SyntaxTree parseFile(Source source) {
        String text = source.text();
        if (!text.startsWith("#")) {
            return script(source, 0);
        }
        int lineBreak = text.indexOf('\n');
        int secondLine = lineBreak < 0 ? text.length() : lineBreak + 1;
        if (text.startsWith("#!")) {
            return script(source, secondLine);
        }
        String directive = text.substring(1, secondLine).strip();
        Span whole = new Span(0, 0, text.length());
        if (!isTemplateDirective(directive)) {
            SyntaxError unknown =
                    source.error(0, "unknown directive; a template file starts with '# TPL', and a comment with '//'");
            return new SyntaxTree(source, new Block(List.of(), whole), SyntaxTree.Kind.SCRIPT, List.of(unknown));
        }
        Template template =
                new Template(Template.Kind.FILE, TemplateParser.parse(new Excerpt(source), secondLine, 0), whole);
        Block body = new Block(List.of(new Print(template, false, whole)), whole);
        return new SyntaxTree(source, body, templateKind(directive), List.of());
    }

    /** Parses the argument of {@code eval}, which has no directive line. */
    public static SyntaxTree parseEval(Source source) {
        return script(source, 0);
    }

    /** The reserved and the literal words. */
    public static List<String> keywords() {
        Stream<String> reserved = Stream.of(TokenKind.values())
                .filter(TokenKind::isKeyword)
                .map(kind -> kind.name().toLowerCase(Locale.ROOT));
        return Stream.concat(
                        reserved,
                        Stream.of(Expr.Constant.Kind.values())
                                .map(kind -> kind.name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    private static SyntaxTree script(Source source, int from) {
        Tokens tokens = new Tokens(new Excerpt(source), from, source.text().length(), 0);
        return new SyntaxTree(source, new StatementParser(tokens).unit(), SyntaxTree.Kind.SCRIPT, tokens.errors());
    }

    private static boolean isTemplateDirective(String directive) {
        int wordEnd = TEMPLATE_DIRECTIVE.length();
        return directive.startsWith(TEMPLATE_DIRECTIVE)
                && (directive.length() == wordEnd || Lexer.isSpace(directive.charAt(wordEnd)));
    }

    private static SyntaxTree.Kind templateKind(String directive) {
        // A comment that merely begins with the word must not switch escaping off.
        int comment = directive.indexOf("//");
        String option = directive.substring(TEMPLATE_DIRECTIVE.length(), comment < 0 ? directive.length() : comment);
        return option.strip().equals("raw") ? SyntaxTree.Kind.RAW_TEMPLATE : SyntaxTree.Kind.TEMPLATE;
    }
}
