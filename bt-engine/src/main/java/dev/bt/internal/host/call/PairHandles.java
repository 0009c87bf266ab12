package dev.bt.internal.host.call;

import static java.lang.invoke.MethodType.methodType;

import dev.bt.internal.exec.Run;
import dev.bt.internal.host.view.JavaToScript;
import dev.bt.spi.value.Nil;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Wraps the handle of a Java method in the conversions of its arguments and result, so that it takes and gives pairs. */
final class PairHandles {
    private static final Map<Class<?>, String> UNBOXED_ARGUMENTS =
            Map.of(long.class, "asLong", int.class, "asInt", double.class, "asDouble");

    private PairHandles() {}

    /** The result takes the receiver, a pair for each parameter and the run. */
    static MethodHandle adapt(MethodHandle method, List<HostParameter> parameters) {
        try {
            MethodHandle adapted = method.asType(simplified(method.type()));
            for (int i = parameters.size(); i > 0; i--) {
                Class<?> type = method.type().parameterType(i);
                String name = UNBOXED_ARGUMENTS.getOrDefault(type, type == String.class ? "asString" : "asObject");
                MethodType conversion = methodType(adapted.type().parameterType(i), Object.class, long.class);
                adapted = MethodHandles.collectArguments(
                        adapted, i, MethodHandles.lookup().bind(parameters.get(i - 1), name, conversion));
            }
            Class<?> result = adapted.type().returnType();
            MethodType giving = methodType(Object.class, Run.class);
            return MethodHandles.collectArguments(
                    MethodHandles.lookup()
                            .findStatic(
                                    PairHandles.class,
                                    "give",
                                    result == void.class ? giving : giving.insertParameterTypes(0, result)),
                    0,
                    adapted);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot adapt " + method, e);
        }
    }

    /** Only the primitives that a pair holds stay, and every other type becomes Object. */
    private static MethodType simplified(MethodType type) {
        Class<?> result = type.returnType() == int.class ? long.class : type.returnType();
        return methodType(
                result == void.class ? result : simplified(result),
                type.parameterList().stream()
                        .<Class<?>>map(PairHandles::simplified)
                        .toList());
    }

    private static Class<?> simplified(Class<?> type) {
        return UNBOXED_ARGUMENTS.containsKey(type) ? type : Object.class;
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

    static Object give(@Nullable Object result, Run run) {
        return result instanceof String ? result : run.unboxed(JavaToScript.result(result));
    }
}
