package dev.bt.internal.syntax;

import static dev.bt.internal.syntax.TemplateScanner.NOT_FOUND;
import static dev.bt.internal.syntax.TemplateScanner.OPEN;

import dev.bt.internal.syntax.Expr.BareDeclaration;
import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Defer;
import dev.bt.internal.syntax.Expr.Name;
import java.util.List;

/** Splits template text into literal text, tags and blocks, and parses each tag as a unit of its own. */
final class TemplateParser {
    private final Excerpt excerpt;
    private final String text;
    private final int first;
    private final int nesting;
    private final TemplateScanner scanner;
    private final OpenBlocks blocks;
    private final StringBuilder pendingText = new StringBuilder();

    /** The source offset at which the pending text begins. */
    private int textStart;

    /** The index of the first character that is not yet part of anything. */
    private int position;

    private TemplateParser(Excerpt excerpt, int from, int nesting) {
        this.excerpt = excerpt;
        this.text = excerpt.text();
        this.first = from;
        this.nesting = nesting;
        this.scanner = new TemplateScanner(text, text.length());
        this.blocks = new OpenBlocks(excerpt.source());
        this.position = from;
        this.textStart = excerpt.offset(from);
    }

    /** The parts of the excerpt, from this index to its end. */
    static List<TemplatePart> parse(Excerpt excerpt, int from, int nesting) {
        return new TemplateParser(excerpt, from, nesting).split();
    }

    private List<TemplatePart> split() {
        for (int open = text.indexOf(OPEN, position); open >= 0; open = text.indexOf(OPEN, position)) {
            int afterRaw = scanner.afterBareTag(open, "raw");
            if (afterRaw != NOT_FOUND) {
                raw(open, afterRaw);
            } else {
                tag(open);
            }
        }
        int end = excerpt.offset(text.length());
        pendingText.append(text, position, text.length());
        flushText(end);
        return blocks.finish(end);
    }

    private void raw(int open, int content) {
        passBlockTag(open, content);
        for (int tag = text.indexOf(OPEN, content); tag >= 0; tag = text.indexOf(OPEN, tag + 1)) {
            int end = scanner.afterBareTag(tag, "end");
            if (end != NOT_FOUND) {
                passBlockTag(tag, end);
                return;
            }
        }
        Span tag = span(open, content);
        flushText(tag.start());
        blocks.abandon(tag, "this '#raw' is never closed; add '${#end}'");
        textStart = tag.end();
        position = text.length();
    }

    private void tag(int open) {
        int code = open + OPEN.length();
        int matching = scanner.tagClose(code);
        int close = matching != NOT_FOUND ? matching : likelyClose(code);
        TemplateScanner.Range word = scanner.blockWord(code);
        if (close == NOT_FOUND) {
            unclosed(open, word != null);
        } else if (word != null) {
            blockTag(open, word, close);
        } else {
            int end = close + (scanner.hasDollarAfter(close) ? 2 : 1);
            passTag(open, end);
            parseTag(code, close, span(open, end));
        }
    }

    /** Where a tag with something like an open string in it was meant to end, so that parsing can name the mistake. */
    private int likelyClose(int code) {
        int braces = 0;
        for (int i = code; i < text.length() && !text.startsWith(OPEN, i); i++) {
            braces += text.charAt(i) == '{' ? 1 : 0;
            if (text.charAt(i) == '}' && (braces-- == 0 || scanner.hasDollarAfter(i))) {
                return i;
            }
        }
        return NOT_FOUND;
    }

    private void unclosed(int open, boolean isBlockTag) {
        int next = text.indexOf(OPEN, open + 1);
        passTag(open, next < 0 ? text.length() : next);
        Span tag = span(open, position);
        List<SyntaxError> error =
                List.of(excerpt.source().error(tag.at(), "this tag is never closed; end it with '}'"));
        add(
                isBlockTag
                        ? new TemplatePart.Mistake(error, tag)
                        : new TemplatePart.Malformed(error, new Block(List.of(), tag), tag));
    }

    private void blockTag(int open, TemplateScanner.Range word, int close) {
        Span tag = span(open, close + 1);
        passBlockTag(open, close + 1);
        flushText(tag.start());
        textStart = tag.end();
        if (nesting + blocks.depth() >= Tokens.MAX_NESTING) {
            blocks.abandon(tag, Tokens.TOO_DEEP);
            position = text.length();
            return;
        }
        new BlockTagParser(tokens(word.start(), close), blocks, tag).parse(text.substring(word.start(), word.end()));
    }

    private Tokens tokens(int from, int to) {
        return new Tokens(excerpt, from, to, nesting + blocks.depth());
    }

    /** Takes the text before a tag, and moves on to its end. */
    private void passTag(int open, int end) {
        pendingText.append(text, position, open);
        position = end;
    }

    /** As {@link #passTag}, but a line that holds nothing else goes with the tag. */
    private void passBlockTag(int open, int end) {
        int from = open;
        while (from > position && isIndent(from - 1)) {
            from--;
        }
        int to = end;
        while (to < text.length() && isIndent(to)) {
            to++;
        }
        int lineBreak = text.startsWith("\r\n", to) ? 2 : text.startsWith("\n", to) ? 1 : 0;
        boolean isAlone = (from == first || text.charAt(from - 1) == '\n') && (lineBreak > 0 || to == text.length());
        passTag(isAlone ? from : open, isAlone ? to + lineBreak : end);
    }

    private boolean isIndent(int index) {
        return text.charAt(index) == ' ' || text.charAt(index) == '\t';
    }

    private void parseTag(int from, int to, Span span) {
        Tokens tokens = tokens(from, to);
        tokens.skipSeparators();
        Token start = tokens.peek();
        Block body = new StatementParser(tokens).unit();
        if (!tokens.errors().isEmpty()) {
            add(new TemplatePart.Malformed(tokens.errors(), body, span));
        } else if (!body.statements().isEmpty()) {
            add(classify(start, body, span));
        }
    }

    private Span span(int from, int to) {
        return new Span(excerpt.offset(from), excerpt.offset(from), excerpt.offset(to));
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
        blocks.add(tag);
        textStart = tag.span().end();
    }

    private void flushText(int end) {
        if (!pendingText.isEmpty()) {
            blocks.add(new TemplatePart.Text(pendingText.toString(), new Span(textStart, textStart, end)));
            pendingText.setLength(0);
        }
    }
}
