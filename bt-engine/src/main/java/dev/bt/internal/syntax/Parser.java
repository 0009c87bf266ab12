package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Print;
import dev.bt.internal.syntax.Expr.Template;
import java.util.List;

/**
 * Parses and checks source text. Every compile error is thrown as a {@link SyntaxError}, except that regex patterns
 * are left to the compiler and a tag's error is kept in the tree as {@link TemplatePart.Malformed}.
 *
 * <p>A loop encloses only its block: a jump in its condition or source belongs to the loop around it.
 */
public final class Parser {
    private static final String TEMPLATE_DIRECTIVE = "TPL";

    private Parser() {}

    /** Parses a script or, if its first line says so, a template file. */
    public static Program parseFile(Source source) {
        String text = source.text();
        if (!text.startsWith("#")) {
            return script(source, 0);
        }
        int lineBreak = text.indexOf('\n');
        int secondLine = lineBreak < 0 ? text.length() : lineBreak + 1;
        if (text.startsWith("#!")) {
            return script(source, secondLine);
        }
        Program.Kind kind = templateKind(source, text.substring(1, secondLine).strip());
        Template template =
                new Template(0, Template.Kind.FILE, TemplateParser.parse(new Excerpt(source), secondLine, 0));
        return new Program(source, new Block(0, List.of(new Print(0, template, false))), kind);
    }

    /** Parses the argument of {@code eval}, which has no directive line. */
    public static Program parseEval(Source source) {
        return script(source, 0);
    }

    private static Program script(Source source, int from) {
        Tokens tokens = new Tokens(new Excerpt(source), from, source.text().length(), 0);
        return new Program(source, new StatementParser(tokens).unit(), Program.Kind.SCRIPT);
    }

    private static Program.Kind templateKind(Source source, String directive) {
        int wordEnd = TEMPLATE_DIRECTIVE.length();
        if (!directive.startsWith(TEMPLATE_DIRECTIVE)
                || (directive.length() > wordEnd && !Lexer.isSpace(directive.charAt(wordEnd)))) {
            throw source.error(0, "unknown directive; a template file starts with '# TPL', and a comment with '//'");
        }
        // A comment that merely begins with the word must not switch escaping off.
        int comment = directive.indexOf("//");
        String option = directive.substring(wordEnd, comment < 0 ? directive.length() : comment);
        return option.strip().equals("raw") ? Program.Kind.RAW_TEMPLATE : Program.Kind.TEMPLATE;
    }
}
