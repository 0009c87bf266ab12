package dev.bt.spi.host;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.host.call.NamedObjects;
import dev.bt.internal.host.view.JavaToScript;
import dev.bt.internal.host.view.Unconvertible;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Fault;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hands the objects of a host to its scripts. A mistake of the host is an {@link IllegalArgumentException}. */
public final class HostObjects {
    private final NamedObjects named;

    public HostObjects(ScriptRuntime runtime) {
        named = NamedObjects.of((Platform) runtime);
    }

    /** Makes a global whose public methods scripts may call. */
    public void add(String name, Object object) {
        named.add(name, object);
    }

    /** Offers the {@code @Builtin} instance methods of an object whose class the engine was given. */
    public void addFunctions(Object owner) {
        named.addFunctions(owner);
    }

    /** Has each run ask for the objects that were not added, since they may come and go. */
    public void findOthersWith(Function<String, @Nullable Object> finder) {
        named.findOthersWith(finder);
    }

    /** Refuses a name that is malformed or taken. */
    public void checkName(String name) {
        named.checkName(name);
    }

    /** A script's copy or view of Java data. If there is none, only a script that uses the result fails. */
    public static Object toScript(String name, @Nullable Object data) {
        try {
            return JavaToScript.convert(data);
        } catch (RuntimeException e) {
            return new Unconvertible("'" + name + "' cannot be read: " + (e instanceof Fault ? e.getMessage() : e));
        }
    }
}
