package dev.bt.internal.compile.jvm;

import dev.bt.internal.exec.Run;
import dev.bt.spi.ScriptRun;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Type;

/** The JVM's names for the classes that generated code refers to. */
public final class JvmNames {
    public static final String OBJECT = Type.getInternalName(Object.class);
    public static final String OBJECT_TYPE = Type.getDescriptor(Object.class);
    public static final String RUN_TYPE = Type.getDescriptor(Run.class);
    public static final String SCRIPT_RUN_TYPE = Type.getDescriptor(ScriptRun.class);

    private static final Map<Class<?>, String> KNOWN = new ConcurrentHashMap<>();

    private JvmNames() {}

    /** The name of one of the runtime's classes. It is always the same String, which the class writer finds quickest. */
    public static String of(Class<?> type) {
        String name = KNOWN.get(type);
        if (name == null) {
            name = Type.getInternalName(type);
            KNOWN.put(type, name);
        }
        return name;
    }

    /** Whether a built-in's parameter of this type receives the run. */
    public static boolean isRun(Type type) {
        return type.getDescriptor().equals(RUN_TYPE) || type.getDescriptor().equals(SCRIPT_RUN_TYPE);
    }
}
