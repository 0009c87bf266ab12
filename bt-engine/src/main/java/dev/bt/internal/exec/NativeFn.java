package dev.bt.internal.exec;

import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import java.util.Arrays;

/** A built-in function or method. Each is a generated subclass with one instance for each engine. */
public abstract class NativeFn extends Fn {
    private final Declaration declaration;

    protected NativeFn(Declaration declaration) {
        this.declaration = declaration;
    }

    public final Declaration declaration() {
        return declaration;
    }

    @Override
    public final String text() {
        return "native:".concat(declaration.name());
    }

    /** Applies the declared permission and web policy. */
    protected final void checkPolicy(Run run) {
        // Neither a query nor setting a header can change a script's file.
        if (declaration.permission() != Permission.MYSQL && declaration.inRequest() != InRequest.ONLY) {
            run.files().freshness().noteOutsideCall();
        }
        run.platform().permissions().require(declaration.permission());
        if (declaration.inRequest() == InRequest.REJECTED && run.inRequest()) {
            throw Fault.rejection(declaration.name(), declaration.rejection());
        }
        if (declaration.inRequest() == InRequest.ONLY && !run.inRequest()) {
            throw new Fault(declaration.name() + "() can only be called in a web request");
        }
    }

    /** The fault for a required argument that was left out. */
    protected final Fault missing(String parameter) {
        return new Fault(declaration.missingArgument(parameter));
    }

    /** Raises a fault if a call has more arguments than there are parameters. */
    protected final void checkCount(int given) {
        if (given > declaration.mostArguments()) {
            throw new Fault(declaration.tooManyArguments(given));
        }
    }

    @Override
    public final int mostArguments(Run run) {
        return declaration.mostArguments();
    }

    /** Gives the argument back if it is of the parameter's class. */
    protected static Object expect(Object argument, Class<?> type, NativeFn function, String parameter) {
        if (!type.isInstance(argument)) {
            throw function.mismatch(argument, type, parameter);
        }
        return argument;
    }

    private Fault mismatch(Object argument, Class<?> type, String parameter) {
        String expected = type == ScriptFn.class
                ? "a function written in BT"
                : type == Fn.class
                        ? "a function"
                        : "a value of type " + type.getSimpleName().replaceFirst("^(Bt|Script)", "");
        return new Fault(declaration.name() + "() needs " + expected + " for '" + parameter + "', found "
                + Values.typeName(argument));
    }

    /** The arguments from position {@code from} on. */
    protected static Object[] rest(Object[] args, int from) {
        return Arrays.copyOfRange(args, Math.min(from, args.length), args.length);
    }
}
