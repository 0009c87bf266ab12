package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.BareDeclaration;
import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Defer;
import dev.bt.internal.syntax.Expr.Name;
import java.util.ArrayList;
import java.util.List;

/** Splits template text into literal text and tags, and parses each tag as a unit of its own. */
final class TemplateParser {
    private static final String OPEN = "${";
    private static final String CLOSE_SCRIPT = "}$";

    private final Excerpt excerpt;
    private final String text;
    private final int nesting;
    private final int lastScriptClose;
    private final List<TemplatePart> parts = new ArrayList<>();
    private final StringBuilder pendingText = new StringBuilder();

    /** The source offset at which the pending text begins. */
    private int textStart;

    private TemplateParser(Excerpt excerpt, int nesting) {
        this.excerpt = excerpt;
        this.text = excerpt.text();
        this.nesting = nesting;
        this.lastScriptClose = text.lastIndexOf(CLOSE_SCRIPT);
    }

    /** The parts of the excerpt, from this index to its end. */
    static List<TemplatePart> parse(Excerpt excerpt, int from, int nesting) {
        return new TemplateParser(excerpt, nesting).split(from);
    }

    private List<TemplatePart> split(int from) {
        int position = from;
        textStart = excerpt.offset(from);
        for (int open = text.indexOf(OPEN, position); open >= 0; open = text.indexOf(OPEN, position)) {
            pendingText.append(text, position, open);
            int code = open + OPEN.length();
            boolean script = isScriptTag(code);
            String closer = script ? CLOSE_SCRIPT : "}";
            int close = script ? scriptClose(code) : text.indexOf('}', code);
            if (close < 0) {
                String reason = "this tag is never closed; " + (script ? "one that holds braces ends" : "end it")
                        + " with '" + closer + "'";
                Span rest = span(open, text.length());
                add(new TemplatePart.Malformed(
                        List.of(excerpt.source().error(rest.at(), reason)), new Block(List.of(), rest), rest));
                return parts;
            }
            position = close + closer.length();
            parseTag(code, close, span(open, position));
        }
        pendingText.append(text, position, text.length());
        flushText(excerpt.offset(text.length()));
        return parts;
    }

    private boolean isScriptTag(int code) {
        int i = code;
        for (; i < text.length() && Lexer.isSpace(text.charAt(i)); i++) {
            if (text.charAt(i) == '\n' && lastScriptClose > i) {
                return true;
            }
        }
        for (; i < text.length(); i++) {
            if (text.charAt(i) == '{') {
                return true;
            }
            if (text.charAt(i) == '}') {
                return text.startsWith(CLOSE_SCRIPT, i) && !text.startsWith(OPEN, i + 1);
            }
        }
        return false;
    }

    /** Finds the end of a script tag. Two adjacent tags of a backtick string inside it do not end it. */
    private int scriptClose(int code) {
        boolean inBackticks = false;
        boolean escaped = false;
        for (int i = code; i <= lastScriptClose; i++) {
            char c = text.charAt(i);
            if (c == '`' && !escaped) {
                inBackticks = !inBackticks;
            } else if (c == '}' && text.charAt(i + 1) == '$') {
                if (!inBackticks || !text.startsWith(OPEN, i + 1)) {
                    return i;
                }
            }
            escaped = c == '\\' && !escaped;
        }
        return -1;
    }

    private void parseTag(int from, int to, Span span) {
        Tokens tokens = new Tokens(excerpt, from, to, nesting);
        tokens.skipSeparators();
        Token first = tokens.peek();
        Block body = new StatementParser(tokens).unit();
        if (!tokens.errors().isEmpty()) {
            add(new TemplatePart.Malformed(
                    tokens.errors().stream().map(TemplateParser::withAdvice).toList(), body, span));
        } else if (!body.statements().isEmpty()) {
            add(classify(first, body, span));
        }
    }

    private Span span(int from, int to) {
        return new Span(excerpt.offset(from), excerpt.offset(from), excerpt.offset(to));
    }

    /** A stray brace is most often the intended end of a tag that ran on to some later closer. */
    private static SyntaxError withAdvice(SyntaxError error) {
        return error.reason().endsWith("found '}'")
                ? error.source().error(error.at(), error.reason() + "; a tag that holds braces ends with '}$'")
                : error;
    }

    private static TemplatePart classify(Token first, Block body, Span span) {
        Expr statement = body.statements().get(0);
        boolean keyword = first.kind().isKeyword() && !first.is(TokenKind.MATCH);
        if (body.statements().size() > 1 || keyword || statement instanceof Defer) {
            return new TemplatePart.Code(body, span);
        }
        if (statement instanceof BareDeclaration declaration) {
            return declaration.names().size() == 1
                    ? new TemplatePart.Variable(declaration.names().get(0), span)
                    : new TemplatePart.Code(body, span);
        }
        return statement instanceof Name name && first.is(TokenKind.NAME)
                ? new TemplatePart.Variable(name, span)
                : new TemplatePart.Value(statement, span);
    }

    private void add(TemplatePart tag) {
        flushText(tag.span().start());
        parts.add(tag);
        textStart = tag.span().end();
    }

    private void flushText(int end) {
        if (!pendingText.isEmpty()) {
            parts.add(new TemplatePart.Text(pendingText.toString(), new Span(textStart, textStart, end)));
            pendingText.setLength(0);
        }
    }
}
