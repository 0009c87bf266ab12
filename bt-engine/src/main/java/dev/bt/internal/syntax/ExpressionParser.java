package dev.bt.internal.syntax;

import dev.bt.internal.syntax.Expr.ArrayLiteral;
import dev.bt.internal.syntax.Expr.Assign;
import dev.bt.internal.syntax.Expr.Binary;
import dev.bt.internal.syntax.Expr.Block;
import dev.bt.internal.syntax.Expr.Call;
import dev.bt.internal.syntax.Expr.Constant;
import dev.bt.internal.syntax.Expr.Destructure;
import dev.bt.internal.syntax.Expr.FloatLiteral;
import dev.bt.internal.syntax.Expr.If;
import dev.bt.internal.syntax.Expr.Increment;
import dev.bt.internal.syntax.Expr.Index;
import dev.bt.internal.syntax.Expr.IntLiteral;
import dev.bt.internal.syntax.Expr.Logical;
import dev.bt.internal.syntax.Expr.Match;
import dev.bt.internal.syntax.Expr.Member;
import dev.bt.internal.syntax.Expr.Missing;
import dev.bt.internal.syntax.Expr.Name;
import dev.bt.internal.syntax.Expr.ObjectLiteral;
import dev.bt.internal.syntax.Expr.RegexLiteral;
import dev.bt.internal.syntax.Expr.StringLiteral;
import dev.bt.internal.syntax.Expr.Template;
import dev.bt.internal.syntax.Expr.Unary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses expressions by precedence climbing. A chain that associates to the left is a loop, not a recursion. */
final class ExpressionParser {
    private final Tokens tokens;
    private final StatementParser statements;

    /** In a parameter's default, a backtick string is plain text. */
    private boolean inDefault;

    ExpressionParser(Tokens tokens, StatementParser statements) {
        this.tokens = tokens;
        this.statements = statements;
    }

    /** An expression inside another construct. */
    Expr expression() {
        tokens.descend();
        Expr expression = unnested();
        tokens.ascend();
        return expression;
    }

    /** An expression that does not count as a level of nesting. */
    Expr unnested() {
        if (tokens.atParenthesesBefore(TokenKind.ASSIGN)) {
            return destructuring();
        }
        if (tokens.at(TokenKind.NAME) && tokens.peek(1).is(TokenKind.ARROW)) {
            return statements.arrow();
        }
        Token first = tokens.peek();
        Expr left = binary(0);
        Token operator = tokens.peek();
        if (tokens.accept(TokenKind.QUESTION)) {
            Expr then = expression();
            Expr otherwise = tokens.accept(TokenKind.COLON) ? expression() : null;
            return new If(left, then, otherwise, tokens.spanFrom(first, operator.at()));
        }
        if (operator.kind().isAssignment()) {
            checkTarget(left, tokens.next());
            return new Assign(left, operator.kind().op, expression(), tokens.spanFrom(first, operator.at()));
        }
        return left;
    }

    private Expr destructuring() {
        Token open = tokens.next();
        tokens.skipSemicolons();
        List<Name> names = new ArrayList<>();
        do {
            names.add(name("a plain name to destructure into"));
        } while (tokens.hasItem(open, TokenKind.CLOSE_PAREN));
        Token operator = tokens.next();
        return new Destructure(names, expression(), tokens.spanFrom(open, operator.at()));
    }

    private void checkTarget(Expr target, Token operator) {
        if (!(target instanceof Name || target instanceof Member || target instanceof Index)) {
            tokens.report(
                    operator.at(), operator.quoted() + " can change only a variable, 'value.name' or 'value[key]'");
        }
    }

    private Expr binary(int minPrecedence) {
        Token first = tokens.peek();
        Expr left = operand();
        while (tokens.peek().kind().precedence >= minPrecedence) {
            Token operator = tokens.next();
            TokenKind kind = operator.kind();
            Expr right = kind == TokenKind.STAR_STAR ? nestedBinary(kind.precedence) : binary(kind.precedence + 1);
            Span span = tokens.spanFrom(first, operator.at());
            left = kind.op != null
                    ? new Binary(kind.op, left, right, span)
                    : new Logical(logicalOp(kind), left, right, span);
        }
        return left;
    }

    private Expr nestedBinary(int minPrecedence) {
        tokens.descend();
        Expr expression = binary(minPrecedence);
        tokens.ascend();
        return expression;
    }

    private static Logical.Op logicalOp(TokenKind kind) {
        return switch (kind) {
            case AND -> Logical.Op.AND;
            case OR -> Logical.Op.OR;
            default -> Logical.Op.COALESCE;
        };
    }

    private Expr operand() {
        Token first = tokens.peek();
        return switch (first.kind()) {
            case BANG -> unary(tokens.next(), Unary.Op.NOT, nestedBinary(TokenKind.EQUAL.precedence));
            case TILDE -> unary(tokens.next(), Unary.Op.BIT_NOT, prefixOperand());
            case MINUS -> negate(tokens.next(), prefixOperand());
            case PLUS_PLUS, MINUS_MINUS -> increment(first, tokens.next(), prefixOperand(), true);
            case FN -> statements.function(tokens.next(), null);
            default -> {
                if (tokens.atParenthesesBefore(TokenKind.ARROW)) {
                    yield statements.arrow();
                }
                Expr control = statements.controls().control();
                yield control != null ? control : postfixes(first, primary());
            }
        };
    }

    private Expr prefixOperand() {
        return nestedBinary(TokenKind.STAR_STAR.precedence + 1);
    }

    private Expr unary(Token operator, Unary.Op op, Expr operand) {
        return new Unary(op, operand, tokens.spanFrom(operator));
    }

    private Expr negate(Token minus, Expr operand) {
        if (operand instanceof IntLiteral literal) {
            return new IntLiteral(-literal.value(), tokens.spanFrom(minus));
        }
        if (operand instanceof FloatLiteral literal) {
            // Negation is a subtraction from zero, so it never gives a negative zero.
            return new FloatLiteral(0 - literal.value(), tokens.spanFrom(minus));
        }
        return unary(minus, Unary.Op.NEGATE, operand);
    }

    private Expr increment(Token first, Token operator, Expr target, boolean prefix) {
        checkTarget(target, operator);
        int delta = operator.is(TokenKind.PLUS_PLUS) ? 1 : -1;
        return new Increment(target, delta, prefix, tokens.spanFrom(first, operator.at()));
    }

    private Expr postfixes(Token first, Expr primary) {
        Expr result = primary;
        for (Expr longer = postfix(first, result); longer != null; longer = postfix(first, result)) {
            result = longer;
        }
        return result;
    }

    private @Nullable Expr postfix(Token first, Expr receiver) {
        Token token = tokens.peek();
        if (tokens.accept(TokenKind.DOT)) {
            return member(first, receiver);
        }
        if (token.startsLine()) {
            return null;
        }
        return switch (token.kind()) {
            case OPEN_PAREN -> call(first, receiver);
            case OPEN_BRACKET -> tokens.previous().touches(token) ? index(first, receiver) : null;
            case COLON -> tokens.peek(1).is(TokenKind.COLON) ? classCall(first, receiver) : null;
            case PLUS_PLUS, MINUS_MINUS -> increment(first, tokens.next(), receiver, false);
            default -> null;
        };
    }

    private Expr member(Token first, Expr receiver) {
        if (!tokens.at(TokenKind.NAME) && !tokens.peek().kind().isKeyword()) {
            tokens.expected("a property name");
        }
        Token name = tokens.next();
        return new Member(receiver, name.text(), tokens.spanFrom(first, name.at()));
    }

    private Expr call(Token first, Expr callee) {
        Token open = tokens.expect(TokenKind.OPEN_PAREN, "'(' to call the method");
        int at = callee instanceof Name || callee instanceof Member ? callee.at() : open.at();
        return new Call(callee, items(open, TokenKind.CLOSE_PAREN), tokens.spanFrom(first, at));
    }

    private Expr classCall(Token first, Expr receiver) {
        tokens.next();
        tokens.next();
        return call(first, member(first, receiver));
    }

    private Expr index(Token first, Expr receiver) {
        Token open = tokens.next();
        Expr key = expression();
        tokens.expect(TokenKind.CLOSE_BRACKET, "']' after the index");
        return new Index(receiver, key, tokens.spanFrom(first, open.at()));
    }

    private List<Expr> items(Token open, TokenKind closer) {
        List<Expr> items = new ArrayList<>();
        while (tokens.hasItem(open, closer)) {
            items.add(expression());
        }
        return items;
    }

    private Expr primary() {
        Token token = tokens.peek();
        return switch (token.kind()) {
            case INT -> integer(tokens.next());
            case FLOAT -> real(tokens.next());
            case STRING -> new StringLiteral(tokens.next().text(), tokens.spanFrom(token));
            case TEMPLATE -> template(token, Template.Kind.BACKTICK);
            case REGEX -> regex(tokens.next());
            case NAME -> word(token);
            case OPEN_PAREN -> parenthesised(tokens.next());
            case OPEN_BRACKET ->
                new ArrayLiteral(items(tokens.next(), TokenKind.CLOSE_BRACKET), tokens.spanFrom(token));
            case OPEN_BRACE -> object(tokens.next());
            case MATCH -> match(tokens.next());
            default -> {
                tokens.expected("an expression");
                yield new Missing(tokens.spanFrom(token));
            }
        };
    }

    private Expr integer(Token token) {
        try {
            return new IntLiteral(Long.parseLong(digits(token)), tokens.spanFrom(token));
        } catch (NumberFormatException e) {
            tokens.report(
                    token.at(), "this number is above the largest Int, " + Long.MAX_VALUE + "; add '.0' for a Float");
            return new IntLiteral(Long.MAX_VALUE, tokens.spanFrom(token));
        }
    }

    private Expr real(Token token) {
        double value = Double.parseDouble(digits(token));
        if (Double.isInfinite(value)) {
            tokens.report(token.at(), "this number is above the largest Float, about 1.8e308");
        }
        return new FloatLiteral(value, tokens.spanFrom(token));
    }

    private static String digits(Token number) {
        return number.text().replace("_", "");
    }

    private Expr regex(Token token) {
        String text = token.text();
        int close = text.lastIndexOf('/');
        return new RegexLiteral(text.substring(1, close), text.substring(close + 1), tokens.spanFrom(token));
    }

    private Expr template(Token first, Template.Kind kind) {
        Token token = tokens.next();
        Excerpt content = tokens.contentOf(token);
        return inDefault && kind == Template.Kind.BACKTICK
                ? new StringLiteral(content.text(), tokens.spanFrom(first))
                : new Template(kind, TemplateParser.parse(content, 0, tokens.nesting() + 1), tokens.spanFrom(first));
    }

    private Expr word(Token token) {
        Constant.Kind literal = literalWord(token);
        if (literal != null) {
            return new Constant(literal, tokens.spanFrom(tokens.next()));
        }
        if (token.isName("html") && tokens.peek(1).is(TokenKind.TEMPLATE) && token.touches(tokens.peek(1))) {
            return template(tokens.next(), Template.Kind.HTML);
        }
        if (token.isName("sql") && tokens.peek(1).is(TokenKind.TEMPLATE) && token.touches(tokens.peek(1))) {
            return SqlLiterals.read(tokens);
        }
        return name("a name");
    }

    static Constant.@Nullable Kind literalWord(Token token) {
        return switch (token.text()) {
            case "true" -> Constant.Kind.TRUE;
            case "false" -> Constant.Kind.FALSE;
            case "null" -> Constant.Kind.NULL;
            case "empty" -> Constant.Kind.EMPTY;
            default -> null;
        };
    }

    Name variable() {
        return name("a variable name");
    }

    /** Takes the name of a variable or constant. */
    Name name(String wanted) {
        if (!tokens.at(TokenKind.NAME)) {
            tokens.expected(wanted);
        }
        Token token = tokens.next();
        Name name = new Name(token.text(), tokens.spanFrom(token));
        if (name.isConstant() && name.text().indexOf('$') >= 0) {
            tokens.report(name.at(), "the constant " + token.quoted() + " cannot have '$' in its name");
        }
        return name;
    }

    private Expr parenthesised(Token open) {
        List<Expr> items = items(open, TokenKind.CLOSE_PAREN);
        return items.size() == 1 ? items.get(0) : new Block(items, tokens.spanFrom(open));
    }

    private Expr object(Token open) {
        List<ObjectLiteral.Entry> entries = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
            Token key = key();
            Expr value;
            if (tokens.at(TokenKind.OPEN_PAREN)) {
                value = statements.function(key, key.text());
            } else {
                tokens.expect(TokenKind.COLON, "':' and a value after the object key");
                value = expression();
            }
            entries.add(new ObjectLiteral.Entry(key.text(), value, tokens.spanFrom(key)));
        }
        return new ObjectLiteral(entries, tokens.spanFrom(open));
    }

    private Token key() {
        Token key = tokens.peek();
        if (key.kind().isKeyword() && tokens.peek(1).is(TokenKind.COLON)) {
            tokens.report(key.at(), "a keyword must be quoted to be a key: write " + key.quoted());
        } else if (!(key.is(TokenKind.NAME)
                || key.is(TokenKind.STRING)
                || key.is(TokenKind.INT)
                || key.is(TokenKind.FLOAT))) {
            tokens.expected("an object key (a name, string or number)");
        }
        return tokens.next();
    }

    private Expr match(Token keyword) {
        Expr subject = expression();
        Token open = tokens.openBrace(true);
        List<Match.Arm> arms = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
            Expr pattern = null;
            if (tokens.peek().isName("_") && tokens.peek(1).is(TokenKind.FAT_ARROW)) {
                tokens.next();
            } else {
                pattern = expression();
            }
            tokens.expect(TokenKind.FAT_ARROW, "'=>' after the pattern");
            Expr body = tokens.peek().continuesLine(TokenKind.OPEN_BRACE) ? statements.block(false) : expression();
            arms.add(new Match.Arm(pattern, body));
        }
        return new Match(subject, arms, tokens.spanFrom(keyword));
    }

    Expr defaultValue() {
        boolean outer = inDefault;
        inDefault = true;
        Expr value = expression();
        inDefault = outer;
        requireLiteral(value);
        return value;
    }

    private void requireLiteral(Expr value) {
        if (value instanceof ArrayLiteral || value instanceof ObjectLiteral) {
            for (Expr element : value.children()) {
                requireLiteral(element);
            }
        } else if (!(value instanceof IntLiteral
                || value instanceof FloatLiteral
                || value instanceof StringLiteral
                || value instanceof Constant
                || value instanceof Missing)) {
            tokens.report(
                    value.at(),
                    "a default must be a literal, or an array or object of literals;"
                            + " compute other values in the body, as in 'b = b ?? a'");
        }
    }
}
