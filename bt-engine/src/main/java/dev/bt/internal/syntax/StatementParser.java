package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.BareDeclaration;
import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Call;
import dev.bt.internal.syntax.Expr.ClassDeclaration;
import dev.bt.internal.syntax.Expr.Defer;
import dev.bt.internal.syntax.Expr.Function;
import dev.bt.internal.syntax.Expr.FunctionDeclaration;
import dev.bt.internal.syntax.Expr.Let;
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
    private Scope scope;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.scope = new Scope(tokens.excerpt().source());
        this.expressions = new ExpressionParser(tokens, this);
        this.controls = new ControlParser(tokens, this, expressions);
    }

    Scope scope() {
        return scope;
    }

    ControlParser controls() {
        return controls;
    }

    Block unit() {
        int at = tokens.peek().at();
        List<Expr> statements = new ArrayList<>();
        for (tokens.skipSeparators(); !tokens.at(TokenKind.END); tokens.skipSeparators()) {
            Token first = tokens.peek();
            Expr statement = statement();
            if (statement instanceof Name name && isDeclarable(first) && !name.isConstant() && atLineEnd()) {
                statement = new BareDeclaration(name.at(), List.of(name));
            }
            statements.add(statement);
        }
        return new Block(at, statements);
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
        return new Block(open.at(), statements);
    }

    private Expr statement() {
        tokens.startStatement();
        Token first = tokens.peek();
        return switch (first.kind()) {
            case LET -> let();
            case USE -> use();
            case FN -> functionDeclaration(false);
            case PUB -> publicFunction();
            case CLASS -> classDeclaration();
            case THROW -> new Throw(tokens.next().at(), controls.optionalOperand());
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
            return defer();
        }
        if (isBareCall(first, second)) {
            Name callee = expressions.name("a function");
            return new Call(first.at(), callee, List.of(expressions.expression()));
        }
        return isDeclarable(first) && isDeclarable(second) ? bareDeclaration() : expressions.unnested();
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

    private Expr bareDeclaration() {
        List<Name> names = new ArrayList<>();
        do {
            names.add(expressions.name("a name"));
        } while (!tokens.peek().startsLine() && isDeclarable(tokens.peek()));
        // 'const x = 1' and 'function f(a)' start as declarations, and must not pass for them.
        if (tokens.at(TokenKind.ASSIGN)
                || (tokens.at(TokenKind.OPEN_PAREN) && tokens.previous().touches(tokens.peek()))) {
            throw tokens.expected("the end of the statement after a row of names");
        }
        for (Name name : names) {
            scope.requireVariable(name, "declared as a bare name");
        }
        return new BareDeclaration(names.get(0).at(), names);
    }

    private Expr defer() {
        int at = tokens.next().at();
        List<@Nullable String> loops = scope.hideLoops();
        Block body = block(false);
        scope.restoreLoops(loops);
        return new Defer(at, body);
    }

    private Expr let() {
        int at = tokens.next().at();
        Name name = variable("declared with 'let'");
        return new Let(at, name, tokens.accept(TokenKind.ASSIGN) ? expressions.expression() : null);
    }

    /** Takes a name that is not a constant's. The use completes "cannot be ...". */
    Name variable(String use) {
        Name name = expressions.name("a variable name");
        scope.requireVariable(name, use);
        return name;
    }

    /** Takes a name that is being given a value, which for a constant may happen once. */
    Name definition(String wanted) {
        Name name = expressions.name(wanted);
        scope.define(name);
        return name;
    }

    private Expr use() {
        int at = tokens.next().at();
        Expr value = expressions.expression();
        List<Name> names = new ArrayList<>();
        if (atUseList()) {
            Token open = tokens.next();
            while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
                names.add(variable("listed in 'use'"));
            }
        }
        return new Use(at, value, names);
    }

    /** On a later line a brace may start an object literal instead. */
    private boolean atUseList() {
        Token afterName = tokens.peek(2);
        return tokens.at(TokenKind.OPEN_BRACE)
                && (!tokens.peek().startsLine()
                        || !(afterName.is(TokenKind.COLON) || afterName.is(TokenKind.OPEN_PAREN)));
    }

    private Expr publicFunction() {
        int at = tokens.next().at();
        if (!tokens.at(TokenKind.FN) || !scope.isTopLevel()) {
            throw tokens.error(at, "'pub' marks only a class member, or a 'fn' outside every other function");
        }
        return functionDeclaration(true);
    }

    private Expr functionDeclaration(boolean pub) {
        int at = tokens.next().at();
        if (tokens.at(TokenKind.OPEN_PAREN)) {
            throw tokens.error(
                    at, "a 'fn' that starts a statement needs a name; for a result, write 'return fn() { ... }'");
        }
        Name name = definition("a function name");
        return new FunctionDeclaration(at, name, function(at, name.text()), pub);
    }

    /** Parses parameters and a block. */
    Function function(int at, @Nullable String name) {
        Scope outer = scope;
        scope = outer.nestedFunction();
        Function function = new Function(at, name, parameters(), block(false));
        scope = outer;
        return function;
    }

    Function arrow() {
        int at = tokens.peek().at();
        Scope outer = scope;
        scope = outer.nestedFunction();
        List<Function.Param> params =
                tokens.at(TokenKind.NAME) ? List.of(new Function.Param(variable("a parameter"), null)) : parameters();
        tokens.expect(TokenKind.ARROW, "'->'");
        Block body = tokens.peek().continuesLine(TokenKind.OPEN_BRACE) ? block(false) : expressionAsBlock();
        scope = outer;
        return new Function(at, null, params, body);
    }

    private Block expressionAsBlock() {
        return new Block(tokens.peek().at(), List.of(expressions.expression()));
    }

    private List<Function.Param> parameters() {
        Token open = tokens.expect(TokenKind.OPEN_PAREN, "'(' to start the parameters");
        List<Function.Param> params = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_PAREN)) {
            Name name = variable("a parameter");
            params.add(new Function.Param(name, tokens.accept(TokenKind.ASSIGN) ? expressions.defaultValue() : null));
        }
        return params;
    }

    private Expr classDeclaration() {
        int at = tokens.next().at();
        Name name = definition("a class name");
        Token open = tokens.openBrace(false);
        List<ClassDeclaration.ClassMember> members = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
            tokens.startStatement();
            members.add(member());
        }
        return new ClassDeclaration(at, name, members);
    }

    private ClassDeclaration.ClassMember member() {
        boolean pub = tokens.accept(TokenKind.PUB);
        if (!tokens.at(TokenKind.NAME) && !tokens.at(TokenKind.NEW)) {
            throw tokens.expected("a member such as 'size: 0' or 'grow(n) { ... }'");
        }
        Token name = tokens.next();
        Expr value = null;
        if (tokens.accept(TokenKind.COLON)) {
            value = expressions.expression();
        } else if (tokens.at(TokenKind.OPEN_PAREN)) {
            value = function(name.at(), name.text());
        }
        return new ClassDeclaration.ClassMember(name.at(), name.text(), pub, value);
    }
}
