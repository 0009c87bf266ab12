package dev.bt.internal.lib.core;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.BoundMethod;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reaching globals and built-ins by name. */
public final class Introspection {
    private Introspection() {}

    @Builtin(name = "call", doc = """
                Calls a function with the remaining arguments. `f` may also be the name of a global or built-in
                function, so do not let a visitor choose it.""", example = "fn add(a, b) { a + b }\nprint call('add', 40, 2)", prints = "42")
    public static Object call(Run run, Object f, Object... args) {
        if (Values.isString(f)) {
            return run.globals().cell(f.toString()).callee(run).call(run, args);
        }
        if (f instanceof Fn function && !(f instanceof BoundMethod)) {
            return function.call(run, args);
        }
        throw new Fault("call() needs a function or the name of one, found "
                + (f instanceof Fn ? "a bound method" : Values.typeName(f)));
    }

    @Builtin(name = "env", doc = """
                The global variable of that name, or `empty`. With no name, a new object that holds them all.
                For environment variables see `BT.env`.""", example = "city = 'Lyon'\nprint env('city')", prints = "Lyon")
    public static @Nullable Object global(Run run, @Nullable String name) {
        if (name != null) {
            return run.globals().get(name);
        }
        BtObject all = new BtObject();
        for (String each : run.globals().names()) {
            all.put(each, Objects.requireNonNull(run.globals().get(each)));
        }
        return all;
    }

    @Builtin(
            name = "has_env",
            doc = "Whether a global of that name exists, even one that holds `empty`.",
            example = "a = empty\nprint json([has_env('a'), has_env('b')])",
            prints = "[true,false]")
    public static boolean hasGlobal(Run run, String name) {
        return run.globals().get(name) != null;
    }

    @Builtin(name = "envs", doc = """
                The built-in of that name, even if a global hides it, or `empty`. With no name, a new object of
                all built-in functions and constants but those that work only in a web request.""", example = "int = 'hidden'\nprint call(envs('int'), '42')", prints = "42")
    public static @Nullable Object builtin(Run run, @Nullable String name) {
        if (name != null) {
            return run.builtins().global(name, true);
        }
        BtObject all = new BtObject();
        for (Declaration each : run.builtins().declarations()) {
            if (each.receiver() == null && each.inRequest() != InRequest.ONLY) {
                all.put(each.name(), Objects.requireNonNull(run.builtins().global(each.name(), true)));
            }
        }
        return all;
    }

    @Builtin(
            name = "has_envs",
            doc = "Whether a built-in function or constant has that name.",
            example = "print has_envs('include')",
            prints = "true")
    public static boolean hasBuiltin(Run run, String name) {
        return run.builtins().global(name, true) != null;
    }
}
