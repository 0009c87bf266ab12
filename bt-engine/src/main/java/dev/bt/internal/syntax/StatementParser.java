package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.BareDeclaration;
import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Call;
import dev.bt.internal.syntax.Expr.ClassDeclaration;
import dev.bt.internal.syntax.Expr.Defer;
import dev.bt.internal.syntax.Expr.Function;
import dev.bt.internal.syntax.Expr.FunctionDeclaration;
import dev.bt.internal.syntax.Expr.Let;
import dev.bt.internal.syntax.Expr.Missing;
import dev.bt.internal.syntax.Expr.Name;
import dev.bt.internal.syntax.Expr.Throw;
import dev.bt.internal.syntax.Expr.Use;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the statements of one unit: a file, an {@code eval} string or a tag. */
final class StatementParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final ControlParser controls;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens, this);
        this.controls = new ControlParser(tokens, this, expressions);
    }

    ControlParser controls() {
        return controls;
    }

    ExpressionParser expressions() {
        return expressions;
    }

    Block unit() {
        Token start = tokens.peek();
        List<Expr> statements = new ArrayList<>();
        while (tokens.hasStatement()) {
            Token first = tokens.peek();
            Expr statement = statement();
            if (statement instanceof Name name && isDeclarable(first) && !name.isConstant() && atLineEnd()) {
                statement = new BareDeclaration(List.of(name), name.span());
            }
            statements.add(statement);
        }
        return new Block(statements, tokens.spanFrom(start));
    }

    private boolean atLineEnd() {
        return tokens.peek().startsLine() || tokens.at(TokenKind.SEMICOLON) || tokens.at(TokenKind.END);
    }

    Block block(boolean afterExpression) {
        Token open = tokens.openBrace(afterExpression);
        tokens.descend();
        List<Expr> statements = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
            statements.add(statement());
        }
        tokens.ascend();
        return new Block(statements, tokens.spanFrom(open));
    }

    private Expr statement() {
        tokens.startStatement();
        Token first = tokens.peek();
        return switch (first.kind()) {
            case LET -> let(tokens.next());
            case USE -> use(tokens.next());
            case FN -> functionDeclaration(first);
            case PUB -> publicFunction(tokens.next());
            case CLASS -> classDeclaration(tokens.next());
            case THROW -> throwing(tokens.next());
            case NAME -> startingWithName(first, tokens.peek(1));
            default -> {
                Expr control = controls.control();
                yield control != null ? control : expressions.unnested();
            }
        };
    }

    private Expr startingWithName(Token first, Token second) {
        if (second.startsLine()) {
            return expressions.unnested();
        }
        if (first.isName("defer") && second.is(TokenKind.OPEN_BRACE)) {
            return defer(tokens.next());
        }
        if (isBareCall(first, second)) {
            Name callee = expressions.name("a function");
            return new Call(callee, List.of(expressions.expression()), tokens.spanFrom(first));
        }
        return isDeclarable(first) && isDeclarable(second) ? bareDeclaration(first) : expressions.unnested();
    }

    private static boolean isBareCall(Token first, Token second) {
        return switch (second.kind()) {
            case OPEN_PAREN, SEMICOLON, COMMA, CLOSE_BRACE, END -> false;
            default -> first.isName("echo") || first.isName("include") || first.isName("include_once");
        };
    }

    private static boolean isDeclarable(Token token) {
        return token.is(TokenKind.NAME) && !token.isName("this") && ExpressionParser.literalWord(token) == null;
    }

    private Expr bareDeclaration(Token first) {
        List<Name> names = new ArrayList<>();
        do {
            names.add(expressions.name("a name"));
        } while (!tokens.peek().startsLine() && isDeclarable(tokens.peek()));
        // 'const x = 1' and 'function f(a)' start as declarations, and must not pass for them.
        if (tokens.at(TokenKind.ASSIGN)
                || (tokens.at(TokenKind.OPEN_PAREN) && tokens.previous().touches(tokens.peek()))) {
            tokens.expected("the end of the statement after a row of names");
            return new Missing(tokens.spanFrom(first));
        }
        return new BareDeclaration(names, tokens.spanFrom(first));
    }

    private Expr defer(Token keyword) {
        return new Defer(block(false), tokens.spanFrom(keyword));
    }

    private Expr throwing(Token keyword) {
        return new Throw(controls.optionalOperand(), tokens.spanFrom(keyword));
    }

    private Expr let(Token keyword) {
        Name name = expressions.variable();
        return new Let(
                name, tokens.accept(TokenKind.ASSIGN) ? expressions.expression() : null, tokens.spanFrom(keyword));
    }

    private Expr use(Token keyword) {
        Expr value = expressions.expression();
        List<Name> names = new ArrayList<>();
        if (atUseList()) {
            Token open = tokens.next();
            while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
                names.add(expressions.variable());
            }
        }
        return new Use(value, names, tokens.spanFrom(keyword));
    }

    /** On a later line a brace may start an object literal instead. */
    private boolean atUseList() {
        Token afterName = tokens.peek(2);
        return tokens.at(TokenKind.OPEN_BRACE)
                && (!tokens.peek().startsLine()
                        || !(afterName.is(TokenKind.COLON) || afterName.is(TokenKind.OPEN_PAREN)));
    }

    private Expr publicFunction(Token pub) {
        if (!tokens.at(TokenKind.FN)) {
            tokens.fail(pub.at(), FunctionDeclaration.MISPLACED_PUB);
        }
        return functionDeclaration(pub);
    }

    /** @param first the {@code pub}, if there is one, and otherwise the {@code fn} */
    private Expr functionDeclaration(Token first) {
        Token keyword = tokens.next();
        if (tokens.at(TokenKind.OPEN_PAREN)) {
            tokens.report(
                    keyword.at(),
                    "a 'fn' that starts a statement needs a name; for a result, write 'return fn() { ... }'");
            return function(keyword, null);
        }
        Name name = expressions.name("a function name");
        Function function = function(keyword, name.text());
        return new FunctionDeclaration(name, function, first.is(TokenKind.PUB), tokens.spanFrom(first, keyword.at()));
    }

    /** Parses parameters and a block. */
    Function function(Token first, @Nullable String name) {
        return new Function(name, parameters(), block(false), tokens.spanFrom(first));
    }

    Function arrow() {
        Token first = tokens.peek();
        List<Function.Param> params =
                tokens.at(TokenKind.NAME) ? List.of(new Function.Param(expressions.variable(), null)) : parameters();
        tokens.expect(TokenKind.ARROW, "'->'");
        Block body = tokens.peek().continuesLine(TokenKind.OPEN_BRACE) ? block(false) : expressionAsBlock();
        return new Function(null, params, body, tokens.spanFrom(first));
    }

    private Block expressionAsBlock() {
        Token first = tokens.peek();
        return new Block(List.of(expressions.expression()), tokens.spanFrom(first));
    }

    private List<Function.Param> parameters() {
        Token open = tokens.expect(TokenKind.OPEN_PAREN, "'(' to start the parameters");
        List<Function.Param> params = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_PAREN)) {
            Name name = expressions.variable();
            params.add(new Function.Param(name, tokens.accept(TokenKind.ASSIGN) ? expressions.defaultValue() : null));
        }
        return params;
    }

    private Expr classDeclaration(Token keyword) {
        Name name = expressions.name("a class name");
        Token open = tokens.openBrace(false);
        List<ClassDeclaration.ClassMember> members = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
            tokens.startStatement();
            members.add(member());
        }
        return new ClassDeclaration(name, members, tokens.spanFrom(keyword));
    }

    private ClassDeclaration.ClassMember member() {
        Token first = tokens.peek();
        boolean pub = tokens.accept(TokenKind.PUB);
        if (!tokens.at(TokenKind.NAME) && !tokens.at(TokenKind.NEW)) {
            tokens.expected("a member such as 'size: 0' or 'grow(n) { ... }'");
        }
        Token name = tokens.next();
        Expr value = null;
        if (tokens.accept(TokenKind.COLON)) {
            value = expressions.expression();
        } else if (tokens.at(TokenKind.OPEN_PAREN)) {
            value = function(name, name.text());
        }
        return new ClassDeclaration.ClassMember(name.text(), pub, value, tokens.spanFrom(first, name.at()));
    }
}
