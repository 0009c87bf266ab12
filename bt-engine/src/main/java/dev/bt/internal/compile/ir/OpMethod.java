package dev.bt.internal.compile.ir;

import dev.bt.internal.exec.CallStack;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Operand;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Java method of an operation, as its {@link dev.bt.internal.linkage.Performs} mark and its signature describe it. */
public final class OpMethod implements Comparable<OpMethod> {
    /**
     * One thing that a call pushes.
     *
     * @param operand null for what the compiler supplies: the run, or the context with the depth of calls
     * @param javaType the class of its first Java parameter
     */
    public record Parameter(@Nullable Operand operand, Class<?> javaType) {}

    public final Class<?> owner;
    public final String name;
    public final String descriptor;
    public final boolean isStatic;
    public final Class<?> returnType;
    public final List<Parameter> parameters = new ArrayList<>();
    public final Type result;
    public final boolean changesCells;

    private final List<Operand> takes;

    OpMethod(
            Class<?> owner,
            String name,
            String descriptor,
            boolean isStatic,
            List<Operand> takes,
            Gives gives,
            boolean changesCells) {
        MethodType signature = MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.isStatic = isStatic;
        this.returnType = signature.returnType();
        this.result = typeOf(returnType, gives);
        this.changesCells = changesCells;
        this.takes = takes;
        matchParameters(
                isStatic ? signature : signature.insertParameterTypes(0, owner == CallStack.class ? Run.class : owner));
    }

    private void matchParameters(MethodType signature) {
        Iterator<Operand> operands = takes.iterator();
        Iterator<Class<?>> types = signature.parameterList().iterator();
        while (types.hasNext()) {
            Class<?> type = types.next();
            Operand operand = null;
            if (type == Context.class) {
                require(types.hasNext() && types.next() == int.class);
            } else if (type != Run.class) {
                require(operands.hasNext());
                operand = operands.next();
                require(fits(operand, type, types));
            }
            parameters.add(new Parameter(operand, type));
        }
        require(!operands.hasNext());
    }

    /** Takes the second parameter of a pair from {@code later}. */
    private static boolean fits(Operand operand, Class<?> type, Iterator<Class<?>> later) {
        return switch (operand) {
            case ONLY_INT, KNOWN_INT -> type == long.class;
            case ONLY_FLOAT, ONLY_NUMBER -> type == double.class;
            case SMALL_INT -> type == int.class;
            case TRUTH -> type == boolean.class;
            case BOXED, REFERENCE -> !type.isPrimitive();
            case ONLY_STRING, PAIR, PROBED -> type == Object.class && later.hasNext() && later.next() == long.class;
        };
    }

    private void require(boolean matches) {
        if (!matches) {
            throw new IllegalStateException(owner.getName() + "." + name + descriptor + " does not take " + takes);
        }
    }

    private static Type typeOf(Class<?> returned, Gives gives) {
        if (returned == long.class) {
            return Type.INT;
        } else if (returned == double.class) {
            return Type.FLOAT;
        } else if (returned == boolean.class) {
            return Type.BOOL;
        }
        return gives == Gives.PAIR ? Type.ANY : gives == Gives.STRING ? Type.STRING : Type.REF;
    }

    boolean accepts(List<IrNode> operands) {
        if (operands.size() != takes.size()) {
            return false;
        }
        for (int i = 0; i < takes.size(); i++) {
            if (!accepts(takes.get(i), operands.get(i).type)) {
                return false;
            }
        }
        return true;
    }

    private static boolean accepts(Operand operand, Type type) {
        return switch (operand) {
            case ONLY_INT -> type == Type.INT;
            case ONLY_FLOAT -> type == Type.FLOAT;
            case ONLY_NUMBER -> type == Type.INT || type == Type.FLOAT;
            case ONLY_STRING -> type == Type.STRING;
            default -> true;
        };
    }

    /** A method that accepts fewer types comes first. */
    @Override
    public int compareTo(OpMethod other) {
        return Integer.compare(acceptedTypes(), other.acceptedTypes());
    }

    private int acceptedTypes() {
        int count = 0;
        for (Operand operand : takes) {
            for (Type type : Type.values()) {
                count += accepts(operand, type) ? 1 : 0;
            }
        }
        return count;
    }
}
