package dev.bt.internal.syntax;

/** An operator that evaluates both of its operands. */
public enum BinaryOp {
    POWER("**"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    ADD("+"),
    SUBTRACT("-"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    LESS("<"),
    LESS_EQUAL("<="),
    GREATER(">"),
    GREATER_EQUAL(">="),
    EQUAL("=="),
    NOT_EQUAL("!="),
    SAME("==="),
    NOT_SAME("!=="),
    BIT_AND("&"),
    BIT_XOR("^"),
    BIT_OR("|");

    private final String symbol;

    BinaryOp(String symbol) {
        this.symbol = symbol;
    }

    /** The operator as a script spells it. */
    public String symbol() {
        return symbol;
    }
}
