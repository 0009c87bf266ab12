package dev.bt.internal.value;

import dev.bt.spi.value.Fault;

/** A fault that blames one operand, so that the diagnostic can name the variable which supplied it. */
public final class OperandFault extends Fault {
    private static final long serialVersionUID = 1;

    public final int operand;
    public final String typeName;

    /** @param operand 0 for the left or only operand, 1 for the right one */
    public OperandFault(String message, int operand, Object value) {
        super(message);
        this.operand = operand;
        this.typeName = Values.typeName(value);
    }
}
