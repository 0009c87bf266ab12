package dev.bt.internal.compile.jvm;

import dev.bt.internal.exec.trace.CodeMap;
import java.util.Map;
import java.util.Objects;

/** The class loader of one unit, so that an old version unloads with its last user. */
public final class UnitLoader extends GeneratedLoader {
    /** Keeps the map known for as long as the classes exist. */
    @SuppressWarnings("unused")
    private final CodeMap codeMap;

    private final Map<String, Object[]> constants;

    public UnitLoader(CodeMap codeMap, Map<String, byte[]> classes, Map<String, Object[]> constants) {
        super(codeMap.id(), UnitLoader.class.getClassLoader(), classes);
        this.codeMap = codeMap;
        this.constants = constants;
    }

    /** The objects that a generated class keeps in static final fields, where the JIT takes them for constants. */
    public static Object[] constantsOf(Class<?> generated) {
        return Objects.requireNonNull(((UnitLoader) generated.getClassLoader()).constants.get(generated.getName()));
    }
}
