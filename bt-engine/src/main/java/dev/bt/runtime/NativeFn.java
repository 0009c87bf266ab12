package dev.bt.runtime;

import dev.bt.annot.InRequest;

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
        return new Fault(declaration.name() + "() needs the argument '" + parameter + "'");
    }

    /** The fault for an argument of the wrong type. */
    protected final Fault mismatch(Object argument, String parameter, String expected) {
        return new Fault(declaration.name() + "() needs " + expected + " for '" + parameter + "', found "
                + Values.typeName(argument));
    }
}
