package dev.bt.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads a backtick string that is written directly after {@code sql}. */
final class SqlLiterals {
    private SqlLiterals() {}

    static Expr read(Tokens tokens) {
        Token tag = tokens.next();
        Token string = tokens.next();
        Excerpt content = tokens.contentOf(string);
        List<String> texts = new ArrayList<>(List.of(""));
        List<Expr> values = new ArrayList<>();
        for (TemplatePart part : TemplateParser.parse(content, 0, tokens.nesting() + 1)) {
            if (part instanceof TemplatePart.Text text) {
                texts.set(values.size(), text.text());
            } else if (part instanceof TemplatePart.Variable || part instanceof TemplatePart.Value) {
                values.add(Objects.requireNonNull(part.code()));
                texts.add("");
            } else if (part instanceof TemplatePart.Malformed malformed) {
                malformed.errors().forEach(error -> tokens.report(error.at(), error.reason()));
            } else {
                tokens.report(tag.at(), "each tag of sql`...` must be one expression, whose value is bound");
            }
        }
        return new Expr.SqlLiteral(texts, values, tokens.spanFrom(tag));
    }
}
