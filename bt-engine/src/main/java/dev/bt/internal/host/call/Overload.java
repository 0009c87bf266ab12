package dev.bt.internal.host.call;

import dev.bt.internal.host.argument.ArgumentType;
import dev.bt.internal.host.type.JavaType;
import dev.bt.internal.host.type.PublicMembers;
import dev.bt.internal.host.view.JavaToScript;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Nil;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Java method, with the conversions of its arguments. */
final class Overload {
    private final Method method;
    private final List<JavaType> types;
    private final List<HostParameter> parameters = new ArrayList<>();

    /** The type of each of a variable number of arguments, or null. */
    private final @Nullable ArgumentType repeated;

    /** It takes the receiver first, even if the method is static. */
    private final MethodHandle handle;

    private final MethodHandle spreader;

    Overload(Method method, JavaType owner) {
        this.method = method;
        this.types =
                Stream.of(method.getGenericParameterTypes()).map(owner::resolve).toList();
        for (JavaType type : types) {
            parameters.add(
                    new HostParameter(ArgumentType.of(type), "argument " + (parameters.size() + 1) + " of " + this));
        }
        this.repeated =
                method.isVarArgs() ? ArgumentType.of(types.get(types.size() - 1).argument(0)) : null;
        MethodHandle direct = PublicMembers.handleOf(method);
        this.handle = PublicMembers.isStatic(method) ? MethodHandles.dropArguments(direct, 0, Object.class) : direct;
        this.spreader = handle.asType(handle.type().generic()).asSpreader(Object[].class, types.size());
    }

    List<Class<?>> parameterTypes() {
        return types.stream().<Class<?>>map(JavaType::raw).toList();
    }

    boolean takes(int count) {
        return repeated != null ? count >= types.size() - 1 : count == types.size();
    }

    boolean isVariable() {
        return repeated != null;
    }

    /** Whether the last arguments are to be gathered, because the call does not pass them as one Array. */
    boolean gathers(Object[] args) {
        return repeated != null && !(args.length == types.size() && args[args.length - 1] instanceof BtArray);
    }

    ArgumentType typeAt(int index, Object[] args) {
        return repeated != null && index >= types.size() - 1 && gathers(args) ? repeated : parameters.get(index).type;
    }

    /** Whether each argument is of a kind that converts. Its value may still not. */
    boolean fitsKinds(Object[] args) {
        for (int i = 0; i < args.length; i++) {
            if (typeAt(i, args).cost(args[i]) == ArgumentType.UNFIT) {
                return false;
            }
        }
        return true;
    }

    /** The Java arguments, or a {@link Mismatch}. */
    @Nullable
    Object[] convert(Object[] args) {
        @Nullable Object[] converted = new Object[types.size()];
        for (int i = 0; i < converted.length; i++) {
            boolean isRest = i == converted.length - 1 && gathers(args);
            converted[i] =
                    parameters.get(i).convert(isRest ? BtArray.of(Arrays.copyOfRange(args, i, args.length)) : args[i]);
        }
        return converted;
    }

    /** Calls the method with Java arguments, and gives a script value. */
    Object call(Object target, @Nullable Object[] converted) throws Throwable {
        Object result = (Object) spreader.invokeExact(target, converted);
        return method.getReturnType() == void.class ? Nil.EMPTY : JavaToScript.result(result);
    }

    /** A handle that takes the receiver, a pair for each argument and the run, and gives a pair. */
    MethodHandle onPairs() {
        return PairHandles.adapt(handle, parameters);
    }

    @Override
    public String toString() {
        return types.stream()
                .map(type -> type.raw().getSimpleName())
                .collect(Collectors.joining(", ", method.getName() + "(", ")"));
    }
}
