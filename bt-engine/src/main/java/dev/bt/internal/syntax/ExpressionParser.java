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
        Expr left = binary(0);
        Token operator = tokens.peek();
        if (tokens.accept(TokenKind.QUESTION)) {
            return new If(operator.at(), left, expression(), tokens.accept(TokenKind.COLON) ? expression() : null);
        }
        if (operator.kind().isAssignment()) {
            checkTarget(left, tokens.next());
            return new Assign(operator.at(), left, operator.kind().op, expression());
        }
        return left;
    }

    private Expr destructuring() {
        Token open = tokens.next();
        tokens.skipSemicolons();
        List<Name> names = new ArrayList<>();
        do {
            names.add(statements.definition("a plain name to destructure into"));
        } while (tokens.hasItem(open, TokenKind.CLOSE_PAREN));
        return new Destructure(tokens.next().at(), names, expression());
    }

    private void checkTarget(Expr target, Token operator) {
        if (target instanceof Name name) {
            if (operator.is(TokenKind.ASSIGN)) {
                statements.scope().define(name);
            } else if (name.isConstant()) {
                statements.scope().requireVariable(name, "changed with " + operator.quoted());
            }
        } else if (!(target instanceof Member) && !(target instanceof Index)) {
            throw tokens.error(
                    operator.at(), operator.quoted() + " can change only a variable, 'value.name' or 'value[key]'");
        }
    }

    private Expr binary(int minPrecedence) {
        Expr left = operand();
        while (tokens.peek().kind().precedence >= minPrecedence) {
            Token operator = tokens.next();
            TokenKind kind = operator.kind();
            Expr right = kind == TokenKind.STAR_STAR ? nestedBinary(kind.precedence) : binary(kind.precedence + 1);
            left = kind.op != null
                    ? new Binary(operator.at(), kind.op, left, right)
                    : new Logical(operator.at(), logicalOp(kind), left, right);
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
        return switch (tokens.peek().kind()) {
            case BANG -> new Unary(tokens.next().at(), Unary.Op.NOT, nestedBinary(TokenKind.EQUAL.precedence));
            case TILDE -> new Unary(tokens.next().at(), Unary.Op.BIT_NOT, prefixOperand());
            case MINUS -> negate(tokens.next().at(), prefixOperand());
            case PLUS_PLUS, MINUS_MINUS -> increment(tokens.next(), prefixOperand(), true);
            case FN -> statements.function(tokens.next().at(), null);
            default -> {
                if (tokens.atParenthesesBefore(TokenKind.ARROW)) {
                    yield statements.arrow();
                }
                Expr control = statements.controls().control();
                yield control != null ? control : postfixes(primary());
            }
        };
    }

    private Expr prefixOperand() {
        return nestedBinary(TokenKind.STAR_STAR.precedence + 1);
    }

    private static Expr negate(int at, Expr operand) {
        if (operand instanceof IntLiteral literal) {
            return new IntLiteral(at, -literal.value());
        }
        if (operand instanceof FloatLiteral literal) {
            // Negation is a subtraction from zero, so it never gives a negative zero.
            return new FloatLiteral(at, 0 - literal.value());
        }
        return new Unary(at, Unary.Op.NEGATE, operand);
    }

    private Expr increment(Token operator, Expr target, boolean prefix) {
        checkTarget(target, operator);
        return new Increment(operator.at(), target, operator.is(TokenKind.PLUS_PLUS) ? 1 : -1, prefix);
    }

    private Expr postfixes(Expr primary) {
        Expr result = primary;
        for (Expr longer = postfix(result); longer != null; longer = postfix(result)) {
            result = longer;
        }
        return result;
    }

    private @Nullable Expr postfix(Expr receiver) {
        Token token = tokens.peek();
        if (tokens.accept(TokenKind.DOT)) {
            return member(receiver);
        }
        if (token.startsLine()) {
            return null;
        }
        return switch (token.kind()) {
            case OPEN_PAREN -> call(receiver);
            case OPEN_BRACKET -> tokens.previous().touches(token) ? index(receiver) : null;
            case COLON -> tokens.peek(1).is(TokenKind.COLON) ? classCall(receiver) : null;
            case PLUS_PLUS, MINUS_MINUS -> increment(tokens.next(), receiver, false);
            default -> null;
        };
    }

    private Expr member(Expr receiver) {
        if (!tokens.at(TokenKind.NAME) && !tokens.peek().kind().isKeyword()) {
            throw tokens.expected("a property name");
        }
        Token name = tokens.next();
        return new Member(name.at(), receiver, name.text());
    }

    private Expr call(Expr callee) {
        Token open = tokens.expect(TokenKind.OPEN_PAREN, "'(' to call the method");
        int at = callee instanceof Name || callee instanceof Member ? callee.at() : open.at();
        return new Call(at, callee, items(open, TokenKind.CLOSE_PAREN));
    }

    private Expr classCall(Expr receiver) {
        tokens.next();
        tokens.next();
        return call(member(receiver));
    }

    private Expr index(Expr receiver) {
        Index index = new Index(tokens.next().at(), receiver, expression());
        tokens.expect(TokenKind.CLOSE_BRACKET, "']' after the index");
        return index;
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
            case STRING -> new StringLiteral(token.at(), tokens.next().text());
            case TEMPLATE -> template(token.at(), Template.Kind.BACKTICK);
            case REGEX -> regex(tokens.next());
            case NAME -> word(token);
            case OPEN_PAREN -> parenthesised(tokens.next());
            case OPEN_BRACKET -> new ArrayLiteral(token.at(), items(tokens.next(), TokenKind.CLOSE_BRACKET));
            case OPEN_BRACE -> object(tokens.next());
            case MATCH -> match(tokens.next().at());
            default -> throw tokens.expected("an expression");
        };
    }

    private Expr integer(Token token) {
        try {
            return new IntLiteral(token.at(), Long.parseLong(digits(token)));
        } catch (NumberFormatException e) {
            throw tokens.error(
                    token.at(), "this number is above the largest Int, " + Long.MAX_VALUE + "; add '.0' for a Float");
        }
    }

    private Expr real(Token token) {
        double value = Double.parseDouble(digits(token));
        if (Double.isInfinite(value)) {
            throw tokens.error(token.at(), "this number is above the largest Float, about 1.8e308");
        }
        return new FloatLiteral(token.at(), value);
    }

    private static String digits(Token number) {
        return number.text().replace("_", "");
    }

    private static Expr regex(Token token) {
        String text = token.text();
        int close = text.lastIndexOf('/');
        return new RegexLiteral(token.at(), text.substring(1, close), text.substring(close + 1));
    }

    private Expr template(int at, Template.Kind kind) {
        Token token = tokens.next();
        Excerpt content = tokens.excerpt().unquote(token.start(), token.end());
        return inDefault && kind == Template.Kind.BACKTICK
                ? new StringLiteral(at, content.text())
                : new Template(at, kind, TemplateParser.parse(content, 0, tokens.nesting() + 1));
    }

    private Expr word(Token token) {
        Constant.Kind literal = literalWord(token);
        if (literal != null) {
            return new Constant(tokens.next().at(), literal);
        }
        if (token.isName("html") && tokens.peek(1).is(TokenKind.TEMPLATE) && token.touches(tokens.peek(1))) {
            return template(tokens.next().at(), Template.Kind.HTML);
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

    /** Takes the name of a variable or constant. */
    Name name(String wanted) {
        if (!tokens.at(TokenKind.NAME)) {
            throw tokens.expected(wanted);
        }
        Token token = tokens.next();
        Name name = new Name(token.at(), token.text());
        if (name.isConstant() && name.text().indexOf('$') >= 0) {
            throw tokens.error(name.at(), "the constant " + token.quoted() + " cannot have '$' in its name");
        }
        return name;
    }

    private Expr parenthesised(Token open) {
        List<Expr> items = items(open, TokenKind.CLOSE_PAREN);
        return items.size() == 1 ? items.get(0) : new Block(open.at(), items);
    }

    private Expr object(Token open) {
        List<ObjectLiteral.Entry> entries = new ArrayList<>();
        while (tokens.hasItem(open, TokenKind.CLOSE_BRACE)) {
            Token key = key();
            Expr value;
            if (tokens.at(TokenKind.OPEN_PAREN)) {
                value = statements.function(key.at(), key.text());
            } else {
                tokens.expect(TokenKind.COLON, "':' and a value after the object key");
                value = expression();
            }
            entries.add(new ObjectLiteral.Entry(key.at(), key.text(), value));
        }
        return new ObjectLiteral(open.at(), entries);
    }

    private Token key() {
        Token key = tokens.peek();
        if (key.kind().isKeyword() && tokens.peek(1).is(TokenKind.COLON)) {
            throw tokens.error(key.at(), "a keyword must be quoted to be a key: write " + key.quoted());
        }
        return switch (key.kind()) {
            case NAME, STRING, INT, FLOAT -> tokens.next();
            default -> throw tokens.expected("an object key (a name, string or number)");
        };
    }

    private Expr match(int at) {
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
        return new Match(at, subject, arms);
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
                || value instanceof Constant)) {
            throw tokens.error(
                    value.at(),
                    "a default must be a literal, or an array or object of literals;"
                            + " compute other values in the body, as in 'b = b ?? a'");
        }
    }
}
