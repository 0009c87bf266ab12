package dev.bt.internal.syntax;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds of token, with the spelling and precedence of those that have one. */
enum TokenKind {
    NAME,
    INT,
    FLOAT,
    STRING,
    TEMPLATE,
    REGEX,
    END,
    /** Text that is no token. It is an error once the parser reaches it, so earlier mistakes come first. */
    INVALID,
    BREAK("break"),
    CATCH("catch"),
    CLASS("class"),
    CONTINUE("continue"),
    ELSE("else"),
    ELSEIF("elseif"),
    FN("fn"),
    FOR("for"),
    IF("if"),
    IN("in"),
    LET("let"),
    LOOP("loop"),
    MATCH("match"),
    NEW("new"),
    PRINT("print"),
    PRINTLN("println"),
    PUB("pub"),
    RETURN("return"),
    THROW("throw"),
    TRY("try"),
    USE("use"),
    WHILE("while"),
    STAR_STAR(BinaryOp.POWER, 11),
    STAR(BinaryOp.MULTIPLY, 10),
    SLASH(BinaryOp.DIVIDE, 10),
    PERCENT(BinaryOp.REMAINDER, 10),
    PLUS(BinaryOp.ADD, 9),
    MINUS(BinaryOp.SUBTRACT, 9),
    SHIFT_LEFT(BinaryOp.SHIFT_LEFT, 8),
    SHIFT_RIGHT(BinaryOp.SHIFT_RIGHT, 8),
    LESS(BinaryOp.LESS, 7),
    LESS_EQUAL(BinaryOp.LESS_EQUAL, 7),
    GREATER(BinaryOp.GREATER, 7),
    GREATER_EQUAL(BinaryOp.GREATER_EQUAL, 7),
    EQUAL(BinaryOp.EQUAL, 6),
    NOT_EQUAL(BinaryOp.NOT_EQUAL, 6),
    SAME(BinaryOp.SAME, 6),
    NOT_SAME(BinaryOp.NOT_SAME, 6),
    AMPERSAND(BinaryOp.BIT_AND, 5),
    CARET(BinaryOp.BIT_XOR, 4),
    BAR(BinaryOp.BIT_OR, 3),
    AND("&&", 2, null),
    OR("||", 1, null),
    COALESCE("??", 0, null),
    STAR_ASSIGN(BinaryOp.MULTIPLY),
    SLASH_ASSIGN(BinaryOp.DIVIDE),
    PERCENT_ASSIGN(BinaryOp.REMAINDER),
    PLUS_ASSIGN(BinaryOp.ADD),
    MINUS_ASSIGN(BinaryOp.SUBTRACT),
    SHIFT_LEFT_ASSIGN(BinaryOp.SHIFT_LEFT),
    SHIFT_RIGHT_ASSIGN(BinaryOp.SHIFT_RIGHT),
    AMPERSAND_ASSIGN(BinaryOp.BIT_AND),
    CARET_ASSIGN(BinaryOp.BIT_XOR),
    BAR_ASSIGN(BinaryOp.BIT_OR),
    ASSIGN("="),
    PLUS_PLUS("++"),
    MINUS_MINUS("--"),
    TILDE("~"),
    BANG("!"),
    QUESTION("?"),
    COLON(":"),
    ARROW("->"),
    FAT_ARROW("=>"),
    DOT("."),
    DOT_DOT(".."),
    COMMA(","),
    SEMICOLON(";"),
    OPEN_PAREN("("),
    CLOSE_PAREN(")"),
    OPEN_BRACKET("["),
    CLOSE_BRACKET("]"),
    OPEN_BRACE("{"),
    CLOSE_BRACE("}");

    private static final int NOT_INFIX = -1;
    private static final Map<String, TokenKind> BY_SPELLING = new HashMap<>();

    static {
        for (TokenKind kind : values()) {
            BY_SPELLING.put(kind.spelling, kind);
        }
    }

    final String spelling;

    /** Higher binds tighter. Negative unless the token is an infix operator. */
    final int precedence;

    /** What an infix operator or a compound assignment computes. */
    final @Nullable BinaryOp op;

    TokenKind() {
        this("");
    }

    TokenKind(String spelling) {
        this(spelling, NOT_INFIX, null);
    }

    TokenKind(BinaryOp infix, int precedence) {
        this(infix.symbol(), precedence, infix);
    }

    TokenKind(BinaryOp compound) {
        this(compound.symbol().concat("="), NOT_INFIX, compound);
    }

    TokenKind(String spelling, int precedence, @Nullable BinaryOp op) {
        this.spelling = spelling;
        this.precedence = precedence;
        this.op = op;
    }

    /** The keyword or operator with this spelling. */
    static @Nullable TokenKind spelled(String text) {
        return BY_SPELLING.get(text);
    }

    boolean isKeyword() {
        return !spelling.isEmpty() && Character.isLetter(spelling.charAt(0));
    }

    boolean isOpener() {
        return this == OPEN_PAREN || this == OPEN_BRACKET || this == OPEN_BRACE;
    }

    boolean isCloser() {
        return this == CLOSE_PAREN || this == CLOSE_BRACKET || this == CLOSE_BRACE;
    }

    boolean isAssignment() {
        return this == ASSIGN || (op != null && precedence == NOT_INFIX);
    }
}
