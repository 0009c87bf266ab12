package dev.bt.internal.syntax;

import dev.bt.spi.text.Spelling;
import java.util.List;

/** Parses what stands in one block tag, and tells the open blocks about it. */
final class BlockTagParser {
    private static final List<String> WORDS =
            List.of("if", "elseif", "else", "for", "break", "continue", "let", "render", "raw", "end");

    private final Tokens tokens;
    private final StatementParser statements;
    private final OpenBlocks blocks;
    private final Span tag;

    /** @param tokens those after the {@code #} */
    BlockTagParser(Tokens tokens, OpenBlocks blocks, Span tag) {
        this.tokens = tokens;
        this.statements = new StatementParser(tokens);
        this.blocks = blocks;
        this.tag = tag;
    }

    void parse(String word) {
        if (!WORDS.contains(word)) {
            unknown(word);
            return;
        }
        switch (word) {
            case "for" -> blocks.beginFor(statements.controls().loopHead(tokens.next()), tag);
            case "break", "continue" ->
                blocks.add(new TemplatePart.JumpTag(statements.controls().jump(tokens.next()), tag));
            default -> {
                tokens.next();
                afterWord(word);
            }
        }
        if (!tokens.at(TokenKind.END)) {
            tokens.expected("'}' to end the '#" + word + "' tag");
        }
        if (!tokens.errors().isEmpty()) {
            blocks.add(new TemplatePart.Mistake(tokens.errors(), tag));
        }
    }

    private void afterWord(String word) {
        ExpressionParser expressions = statements.expressions();
        switch (word) {
            case "if" -> blocks.beginIf(expressions.expression(), tag);
            case "elseif" -> blocks.elseIf(expressions.expression(), tag);
            case "else" -> {
                if (tokens.accept(TokenKind.IF)) {
                    blocks.elseIf(expressions.expression(), tag);
                } else {
                    blocks.otherwise(tag);
                }
            }
            case "let" -> {
                Expr.Name name = expressions.variable();
                tokens.expect(TokenKind.ASSIGN, "'=' and a value");
                blocks.add(new TemplatePart.LetTag(name, expressions.expression(), tag));
            }
            case "render" -> {
                Expr file = expressions.expression();
                blocks.beginRender(file, tokens.accept(TokenKind.COMMA) ? expressions.expression() : null, tag);
            }
            case "end" -> blocks.end(tag);
            default -> {
                // A well-formed #raw never comes here, and the caller reports what follows the word.
            }
        }
    }

    private void unknown(String word) {
        boolean closes = word.startsWith("end");
        String advice = closes ? "; every block ends with '${#end}'" : Spelling.suggestion(word, WORDS);
        blocks.mistake(
                tag,
                "there is no block tag '#" + word + "'"
                        + (advice.isEmpty() ? "; there are #" + String.join(", #", WORDS) : advice));
        if (closes && blocks.depth() > 0) {
            blocks.end(tag);
        }
    }
}
