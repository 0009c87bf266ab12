package dev.bt.compile.jvm;

import dev.bt.runtime.Run;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Type;

/** The JVM's names for the classes that generated code refers to. */
public final class Names {
    public static final String OBJECT = Type.getInternalName(Object.class);
    public static final String OBJECT_TYPE = Type.getDescriptor(Object.class);
    public static final String RUN_TYPE = Type.getDescriptor(Run.class);

    private static final Map<Class<?>, String> KNOWN = new ConcurrentHashMap<>();

    private Names() {}

    /** The name of one of the runtime's classes. It is always the same String, which the class writer finds quickest. */
    public static String of(Class<?> type) {
        String name = KNOWN.get(type);
        if (name == null) {
            name = Type.getInternalName(type);
            KNOWN.put(type, name);
        }
        return name;
    }
}
