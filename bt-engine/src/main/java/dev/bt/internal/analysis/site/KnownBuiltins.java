package dev.bt.internal.analysis.site;

import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Declaration;
import dev.bt.spi.tools.GlobalObject;
import dev.bt.spi.tools.ToolSetup;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declarations of one engine, and what its host adds, by name. */
public final class KnownBuiltins {
    private final EngineFacts engine;
    private final ToolSetup setup;
    private final Map<String, Declaration> globals = new LinkedHashMap<>();
    private final Map<String, Map<String, Declaration>> methodsByClass = new HashMap<>();
    private final Map<String, Declaration> firstMethods = new LinkedHashMap<>();
    private final Map<String, Optional<ValueType>> types = new HashMap<>();
    private final Set<String> testOwners = new HashSet<>();

    public KnownBuiltins(EngineFacts engine, ToolSetup setup) {
        this.engine = engine;
        this.setup = setup;
        setup.testBuiltins().forEach(owner -> testOwners.add(owner.getName()));
        for (Declaration builtin : engine.declarations()) {
            if (builtin.receiver() == null) {
                globals.put(builtin.name(), builtin);
            } else {
                methodsByClass
                        .computeIfAbsent(builtin.receiver(), type -> new LinkedHashMap<>())
                        .put(builtin.name(), builtin);
                firstMethods.putIfAbsent(builtin.name(), builtin);
            }
        }
    }

    public EngineFacts engine() {
        return engine;
    }

    public ToolSetup setup() {
        return setup;
    }

    public @Nullable Declaration global(String name) {
        return globals.get(name);
    }

    /** With those named like {@code date.parse}. */
    public Collection<Declaration> globals() {
        return globals.values();
    }

    public boolean isForTests(Declaration builtin) {
        return testOwners.contains(builtin.owner());
    }

    public @Nullable GlobalObject object(String name) {
        for (GlobalObject object : setup.objects()) {
            if (object.name().equals(name)) {
                return object;
            }
        }
        return null;
    }

    /** The function under a key of the object, or null. */
    public @Nullable Declaration function(GlobalObject object, String key) {
        Declaration own = globals.get(object.name() + "." + key);
        Declaration method =
                own != null ? own : methodsOf(object.methods().getName()).get(key);
        Declaration global = globals.get(key);
        return method == null && global != null && global.inRequest() == InRequest.ONLY ? global : method;
    }

    public @Nullable Declaration method(ValueType type, String name) {
        for (String javaClass : type.classes()) {
            Declaration method = methodsOf(javaClass).get(name);
            if (method != null) {
                return method;
            }
        }
        return null;
    }

    public Map<String, Declaration> methods(ValueType type) {
        Map<String, Declaration> all = new LinkedHashMap<>();
        type.classes().forEach(javaClass -> methodsOf(javaClass).forEach(all::putIfAbsent));
        return all;
    }

    /** For each name that a method of any type has, the first such method. */
    public Map<String, Declaration> methodsOfAnyType() {
        return firstMethods;
    }

    /** The type of a constant, or of what a function gives; null if it varies. */
    public @Nullable ValueType resultOf(Declaration builtin) {
        return types.computeIfAbsent(builtin.result(), name -> Optional.ofNullable(engine.typeOf(name)))
                .orElse(null);
    }

    private Map<String, Declaration> methodsOf(String javaClass) {
        return methodsByClass.getOrDefault(javaClass, Map.of());
    }
}
