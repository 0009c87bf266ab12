package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Break;
import dev.bt.internal.syntax.Expr.Continue;
import dev.bt.internal.syntax.Expr.For;
import dev.bt.internal.syntax.Expr.If;
import dev.bt.internal.syntax.Expr.Name;
import dev.bt.internal.syntax.Expr.Print;
import dev.bt.internal.syntax.Expr.Return;
import dev.bt.internal.syntax.Expr.Try;
import dev.bt.internal.syntax.Expr.While;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the forms that are both statements and operands: output, jumps, conditions, loops and {@code try}. */
final class ControlParser {
    private record Branch(Token keyword, Expr condition, Block then) {}

    private final Tokens tokens;
    private final StatementParser statements;
    private final ExpressionParser expressions;

    /** The offset of the {@code for} of a template's loop, whose body lies outside the tag. */
    private int headAt = -1;

    ControlParser(Tokens tokens, StatementParser statements, ExpressionParser expressions) {
        this.tokens = tokens;
        this.statements = statements;
        this.expressions = expressions;
    }

    /** The form that starts at the current token, or null if none does. */
    @Nullable
    Expr control() {
        return switch (tokens.peek().kind()) {
            case PRINT, PRINTLN -> print(tokens.next());
            case RETURN -> returning(tokens.next());
            case BREAK, CONTINUE -> jump(tokens.next());
            case IF -> conditional();
            case TRY -> tryCatch(tokens.next());
            case WHILE, LOOP, FOR -> loop(tokens.next());
            default -> null;
        };
    }

    private Expr print(Token keyword) {
        return new Print(expressions.expression(), keyword.is(TokenKind.PRINTLN), tokens.spanFrom(keyword));
    }

    private Expr returning(Token keyword) {
        return new Return(optionalOperand(), tokens.spanFrom(keyword));
    }

    @Nullable
    Expr optionalOperand() {
        return switch (tokens.peek().kind()) {
            case SEMICOLON, COMMA, CLOSE_BRACE, CLOSE_PAREN, END -> null;
            default -> tokens.peek().startsLine() ? null : expressions.expression();
        };
    }

    Expr jump(Token keyword) {
        String label = label();
        Span span = tokens.spanFrom(keyword);
        return keyword.is(TokenKind.BREAK) ? new Break(label, span) : new Continue(label, span);
    }

    private @Nullable String label() {
        if (!tokens.peek().continuesLine(TokenKind.COLON) || !tokens.peek(1).is(TokenKind.NAME)) {
            return null;
        }
        tokens.next();
        return tokens.next().text();
    }

    /** Reads the whole chain first and links it from the end, so that its length costs no stack. */
    private Expr conditional() {
        tokens.next();
        List<Branch> branches = new ArrayList<>();
        Expr otherwise = null;
        while (true) {
            branches.add(new Branch(tokens.previous(), expressions.expression(), statements.block(true)));
            if (tokens.acceptAfterSeparators(TokenKind.ELSEIF)) {
                continue;
            }
            if (!tokens.acceptAfterSeparators(TokenKind.ELSE)) {
                break;
            }
            if (!tokens.accept(TokenKind.IF)) {
                otherwise = statements.block(false);
                break;
            }
        }
        int last = branches.size() - 1;
        If chain = link(branches.get(last), otherwise);
        for (int i = last - 1; i >= 0; i--) {
            chain = link(branches.get(i), chain);
        }
        return chain;
    }

    private If link(Branch branch, @Nullable Expr otherwise) {
        return new If(branch.condition, branch.then, otherwise, tokens.spanFrom(branch.keyword));
    }

    private Expr tryCatch(Token keyword) {
        Block body = statements.block(false);
        tokens.skipSeparators();
        tokens.startStatement();
        tokens.expect(TokenKind.CATCH, "'catch' after the 'try' block");
        return new Try(body, expressions.variable(), statements.block(false), tokens.spanFrom(keyword));
    }

    /** What follows {@code #for}, as a loop with an empty body. */
    Expr loopHead(Token keyword) {
        headAt = keyword.at();
        return loop(keyword);
    }

    private Block body(Token keyword, boolean afterExpression) {
        return keyword.at() == headAt
                ? new Block(List.of(), tokens.spanFrom(tokens.peek()))
                : statements.block(afterExpression);
    }

    private boolean atBody(Token keyword) {
        return tokens.at(keyword.at() == headAt ? TokenKind.END : TokenKind.OPEN_BRACE);
    }

    private Expr loop(Token keyword) {
        String label = label();
        if (keyword.is(TokenKind.WHILE)) {
            return new While(label, expressions.expression(), statements.block(true), tokens.spanFrom(keyword));
        }
        if (keyword.is(TokenKind.LOOP) || atBody(keyword)) {
            return new While(label, null, body(keyword, false), tokens.spanFrom(keyword));
        }
        return tokens.at(TokenKind.OPEN_PAREN) ? destructuringLoop(keyword, label) : forLoop(keyword, label);
    }

    private Expr destructuringLoop(Token keyword, @Nullable String label) {
        if (!tokens.atParenthesesBefore(TokenKind.IN)) {
            tokens.fail(
                    tokens.peek().at(),
                    "parentheses after 'for' hold names to destructure, as in 'for (a, b) in rows';"
                            + " other loops are 'for item in list' and 'for i in 0..9'");
        }
        Token open = tokens.next();
        tokens.skipSemicolons();
        List<Name> names = new ArrayList<>();
        do {
            names.add(expressions.variable());
        } while (tokens.hasItem(open, TokenKind.CLOSE_PAREN));
        tokens.next();
        LoopSource source = new LoopSource.Each(expressions.expression());
        return new For(label, null, null, names, source, body(keyword, true), tokens.spanFrom(keyword));
    }

    private Expr forLoop(Token keyword, @Nullable String label) {
        int variables = countVariables();
        Name key = null;
        if (variables == 2) {
            key = loopVariable();
            tokens.accept(TokenKind.COMMA);
        }
        Name value = null;
        if (variables > 0) {
            value = loopVariable();
            tokens.next();
        }
        return new For(
                label,
                key,
                value,
                List.of(),
                source(keyword, variables > 0),
                body(keyword, true),
                tokens.spanFrom(keyword));
    }

    /** How many names stand before {@code in}. */
    private int countVariables() {
        if (!tokens.at(TokenKind.NAME)) {
            return 0;
        }
        if (tokens.peek(1).is(TokenKind.IN)) {
            return 1;
        }
        int second = tokens.peek(1).is(TokenKind.COMMA) ? 2 : 1;
        if (tokens.peek(second).is(TokenKind.NAME) && tokens.peek(second + 1).is(TokenKind.IN)) {
            return 2;
        }
        if (tokens.peek(1).isName("of")) {
            tokens.fail(tokens.peek(1).at(), "expected 'in', found 'of'; write 'for item in list'");
        }
        return 0;
    }

    private @Nullable Name loopVariable() {
        Name name = expressions.variable();
        return name.text().equals("_") ? null : name;
    }

    private LoopSource source(Token keyword, boolean hasVariables) {
        if (tokens.accept(TokenKind.DOT_DOT)) {
            return new LoopSource.Range(null, expressions.expression(), step());
        }
        Expr first = expressions.expression();
        if (tokens.accept(TokenKind.DOT_DOT)) {
            boolean open = atBody(keyword) || tokens.peek().isName("step");
            return new LoopSource.Range(first, open ? null : expressions.expression(), step());
        }
        Expr step = step();
        return hasVariables && step == null ? new LoopSource.Each(first) : new LoopSource.Count(first, step);
    }

    private @Nullable Expr step() {
        if (!tokens.peek().isName("step")) {
            return null;
        }
        tokens.next();
        return expressions.expression();
    }
}
