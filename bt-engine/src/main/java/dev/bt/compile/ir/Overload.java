package dev.bt.compile.ir;

import dev.bt.runtime.Context;
import dev.bt.runtime.Run;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * One Java method of an {@link Op}, described as {@code name(parameters)result}. The receiver of an instance method
 * counts as its first parameter, and a final {@code !} says that the method may change variables that live in cells.
 *
 * <pre>
 * Parameters                                         Results
 * I  an Int only            O  any value, boxed      I  Int       S  string
 * F  a Float only           A  any value, a pair     F  Float     R  reference, never a number
 * W  an Int or Float        P  the same, probed      B  Bool      A  pair
 * S  a string only, a pair  T  truthiness            V  nothing
 * J  known to be an Int     R  a pair's reference
 * K  a small Int constant
 * r  the run, and c the context with the depth of calls, which take no operand
 * </pre>
 */
public final class Overload {
    /** One letter of the signature and, for a reference, the class that the method wants. */
    public record Parameter(char letter, Class<?> javaType) {
        public boolean isOperand() {
            return letter != 'r' && letter != 'c';
        }

        public Form form() {
            return switch (letter) {
                case 'I', 'J' -> Form.LONG;
                case 'F', 'W' -> Form.DOUBLE;
                case 'T' -> Form.TRUTH;
                case 'A', 'S' -> Form.PAIR;
                case 'P' -> Form.PROBED;
                case 'R' -> Form.REFERENCE;
                default -> Form.BOXED;
            };
        }

        boolean accepts(Type type) {
            return switch (letter) {
                case 'I' -> type == Type.INT;
                case 'F' -> type == Type.FLOAT;
                case 'W' -> type == Type.INT || type == Type.FLOAT;
                case 'S' -> type == Type.STRING;
                default -> true;
            };
        }
    }

    public final Method method;
    public final String descriptor;
    public final List<Parameter> parameters = new ArrayList<>();
    public final Type result;
    public final boolean changesCells;

    Overload(Class<?> owner, String signature) {
        int open = signature.indexOf('(');
        int close = signature.indexOf(')');
        String letters = signature.substring(open + 1, close);
        method = find(owner, signature.substring(0, open), letters);
        descriptor = org.objectweb.asm.Type.getMethodDescriptor(method);
        List<Class<?>> javaTypes = parameterTypes(method);
        int at = 0;
        for (int i = 0; i < letters.length(); i++) {
            parameters.add(new Parameter(letters.charAt(i), javaTypes.get(at)));
            at += erasure(letters.charAt(i)).length();
        }
        result = switch (signature.charAt(close + 1)) {
            case 'I' -> Type.INT;
            case 'F' -> Type.FLOAT;
            case 'B' -> Type.BOOL;
            case 'S' -> Type.STRING;
            case 'A' -> Type.ANY;
            default -> Type.REF;
        };
        changesCells = signature.endsWith("!");
    }

    public boolean isStatic() {
        return Modifier.isStatic(method.getModifiers());
    }

    boolean accepts(List<Node> operands) {
        int operand = 0;
        for (Parameter parameter : parameters) {
            if (parameter.isOperand() && !parameter.accepts(operands.get(operand++).type)) {
                return false;
            }
        }
        return true;
    }

    private static Method find(Class<?> owner, String name, String letters) {
        StringBuilder wanted = new StringBuilder();
        for (int i = 0; i < letters.length(); i++) {
            wanted.append(erasure(letters.charAt(i)));
        }
        for (Method method : owner.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())
                    && method.getName().equals(name)
                    && erasure(method).contentEquals(wanted)) {
                return method;
            }
        }
        throw new IllegalStateException(owner.getName() + " has no " + name + "(" + letters + ")");
    }

    private static String erasure(char letter) {
        return switch (letter) {
            case 'I', 'J' -> "J";
            case 'F', 'W' -> "D";
            case 'K' -> "I";
            case 'T' -> "Z";
            case 'A', 'P', 'S' -> "LJ";
            case 'O', 'R' -> "L";
            case 'c' -> "cI";
            default -> String.valueOf(letter);
        };
    }

    private static String erasure(Method method) {
        StringBuilder letters = new StringBuilder();
        for (Class<?> type : parameterTypes(method)) {
            letters.append(
                    type.isPrimitive()
                            ? type.descriptorString()
                            : type == Run.class ? "r" : type == Context.class ? "c" : "L");
        }
        return letters.toString();
    }

    private static List<Class<?>> parameterTypes(Method method) {
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        if (!Modifier.isStatic(method.getModifiers())) {
            types.add(0, method.getDeclaringClass());
        }
        return types;
    }
}
