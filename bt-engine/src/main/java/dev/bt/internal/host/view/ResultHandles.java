package dev.bt.internal.host.view;

import static java.lang.invoke.MethodType.methodType;

import dev.bt.internal.exec.Run;
import dev.bt.spi.value.Nil;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Wraps the handle of a Java method or field in the conversion of its result, which its declared type mostly decides. */
public final class ResultHandles {
    private ResultHandles() {}

    /** The result takes the run as a further, last argument, and gives a pair. */
    public static MethodHandle givingPair(MethodHandle member) {
        try {
            MethodHandle giver = giverOf(member.type().returnType());
            Class<?> taken = giver.type().parameterCount() == 1
                    ? void.class
                    : giver.type().parameterType(0);
            return MethodHandles.collectArguments(
                    giver, 0, member.asType(member.type().changeReturnType(taken)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot adapt " + member, e);
        }
    }

    private static MethodHandle giverOf(Class<?> type) throws ReflectiveOperationException {
        if (type == void.class) {
            return giver();
        } else if (type == int.class || type == long.class) {
            return giver(long.class);
        } else if (type == double.class || type == boolean.class) {
            return giver(type);
        } else if (JavaToScript.isViewed(type)) {
            return MethodHandles.insertArguments(
                    giver(Class.class, Getters.class, Object.class), 0, type, Getters.of(type));
        }
        return giver(Object.class);
    }

    private static MethodHandle giver(Class<?>... parameters) throws ReflectiveOperationException {
        return MethodHandles.lookup()
                .findStatic(
                        ResultHandles.class,
                        "give",
                        methodType(Object.class, parameters).appendParameterTypes(Run.class));
    }

    static Object give(Run run) {
        return Nil.EMPTY;
    }

    static Object give(long result, Run run) {
        return run.ofInt(result);
    }

    static Object give(double result, Run run) {
        return run.ofFloat(result);
    }

    static Object give(boolean result, Run run) {
        return result;
    }

    static Object give(Class<?> declared, Getters getters, @Nullable Object result, Run run) {
        return result != null && result.getClass() == declared ? new JavaView(result, getters) : give(result, run);
    }

    /** Gives any Java value as a pair. */
    public static Object give(@Nullable Object result, Run run) {
        return result instanceof String ? result : run.unboxed(JavaToScript.result(result));
    }
}
