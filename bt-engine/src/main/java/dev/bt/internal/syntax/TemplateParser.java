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
        for (int open = text.indexOf(OPEN, position); open >= 0; open = text.indexOf(OPEN, position)) {
            pendingText.append(text, position, open);
            int code = open + OPEN.length();
            boolean script = isScriptTag(code);
            String closer = script ? CLOSE_SCRIPT : "}";
            int close = script ? scriptClose(code) : text.indexOf('}', code);
            if (close < 0) {
                String reason = "this tag is never closed; " + (script ? "one that holds braces ends" : "end it")
                        + " with '" + closer + "'";
                add(new TemplatePart.Malformed(excerpt.source().error(excerpt.offset(open), reason)));
                return parts;
            }
            parseTag(code, close);
            position = close + closer.length();
        }
        pendingText.append(text, position, text.length());
        flushText();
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

    private void parseTag(int from, int to) {
        try {
            Tokens tokens = new Tokens(excerpt, from, to, nesting);
            tokens.skipSeparators();
            Token first = tokens.peek();
            Block body = new StatementParser(tokens).unit();
            if (!body.statements().isEmpty()) {
                add(classify(first, body));
            }
        } catch (SyntaxError e) {
            add(new TemplatePart.Malformed(withAdvice(e)));
        }
    }

    /** A stray brace is most often the intended end of a tag that ran on to some later closer. */
    private static SyntaxError withAdvice(SyntaxError error) {
        return error.reason().endsWith("found '}'")
                ? error.source().error(error.at(), error.reason() + "; a tag that holds braces ends with '}$'")
                : error;
    }

    private static TemplatePart classify(Token first, Block body) {
        Expr statement = body.statements().get(0);
        boolean keyword = first.kind().isKeyword() && !first.is(TokenKind.MATCH);
        if (body.statements().size() > 1 || keyword || statement instanceof Defer) {
            return new TemplatePart.Code(body);
        }
        if (statement instanceof BareDeclaration declaration) {
            return declaration.names().size() == 1
                    ? new TemplatePart.Variable(declaration.names().get(0))
                    : new TemplatePart.Code(body);
        }
        return statement instanceof Name name && first.is(TokenKind.NAME)
                ? new TemplatePart.Variable(name)
                : new TemplatePart.Value(statement);
    }

    private void add(TemplatePart tag) {
        flushText();
        parts.add(tag);
    }

    private void flushText() {
        if (!pendingText.isEmpty()) {
            parts.add(new TemplatePart.Text(pendingText.toString()));
            pendingText.setLength(0);
        }
    }
}
