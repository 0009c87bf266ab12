package dev.bt.internal.host.call;

import static java.lang.invoke.MethodType.methodType;

import dev.bt.internal.host.view.ResultHandles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;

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
            return ResultHandles.givingPair(adapted);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot adapt " + method, e);
        }
    }

    /** Only the primitives that a pair holds stay, and every other parameter becomes Object. */
    private static MethodType simplified(MethodType type) {
        return methodType(
                type.returnType(),
                type.parameterList().stream()
                        .<Class<?>>map(each -> UNBOXED_ARGUMENTS.containsKey(each) ? each : Object.class)
                        .toList());
    }
}
