package dev.bt.internal.compile.ir;

import java.util.EnumSet;
import java.util.Set;

/**
 * A variable as one routine holds it. There is a JVM local for each type at which it is read, and a write fills all
 * those that apply, so paths that meet need no conversions.
 */
public final class Binding {
    public final Variable variable;

    /** Its number among the routine's variables. */
    public final int index;

    public final Set<Type> readAs = EnumSet.noneOf(Type.class);

    Binding(Variable variable, int index) {
        this.variable = variable;
        this.index = index;
    }

    /** Whether some read takes it as a pair from JVM locals. */
    public boolean needsPair() {
        return !variable.inCell && (readAs.contains(Type.ANY) || readAs.contains(Type.UNSET));
    }

    public boolean needsReference() {
        return needsPair() || readAs.contains(Type.REF) || readAs.contains(Type.STRING);
    }
}
