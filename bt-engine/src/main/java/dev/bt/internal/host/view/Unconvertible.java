package dev.bt.internal.host.view;

import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.MethodTable;
import dev.bt.spi.value.Operator;
import java.math.BigDecimal;
import java.util.List;

/** Takes the place of a Java value that scripts cannot have, so that only a script that uses it fails. */
public final class Unconvertible extends LibraryValue {
    private final String reason;

    public Unconvertible(String reason) {
        this.reason = reason;
    }

    public Fault fault() {
        return new Fault(reason);
    }

    @Override
    public String typeName() {
        return "Unconvertible";
    }

    @Override
    public String text() {
        throw fault();
    }

    @Override
    public boolean isTruthy() {
        throw fault();
    }

    @Override
    public Object property(String name) {
        throw fault();
    }

    @Override
    public List<String> keys() {
        throw fault();
    }

    @Override
    public MethodTable methods() {
        throw fault();
    }

    @Override
    public Object operate(Operator operator, Object other, boolean isLeft) {
        throw fault();
    }

    @Override
    public Double order(Object other) {
        throw fault();
    }

    @Override
    public BigDecimal asNumber() {
        throw fault();
    }
}
