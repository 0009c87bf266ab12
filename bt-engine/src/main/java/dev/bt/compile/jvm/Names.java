package dev.bt.compile.jvm;

import dev.bt.runtime.Cell;
import dev.bt.runtime.Context;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Run;
import dev.bt.runtime.Tag;
import dev.bt.runtime.Values;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Type;

/** The JVM's names for what generated code refers to. */
public final class Names {
    public static final String OBJECT = Type.getInternalName(Object.class);
    public static final String RUN = Type.getInternalName(Run.class);
    public static final String TAG = Type.getInternalName(Tag.class);
    public static final String VALUES = Type.getInternalName(Values.class);
    public static final String CONTEXT = Type.getInternalName(Context.class);
    public static final String CELL = Type.getInternalName(Cell.class);
    public static final String FN = Type.getInternalName(Fn.class);

    public static final String OBJECT_TYPE = typeOf(OBJECT);
    public static final String TAG_TYPE = typeOf(TAG);
    public static final String RUN_TYPE = typeOf(RUN);
    public static final String CONTEXT_TYPE = typeOf(CONTEXT);
    public static final String PAIR = OBJECT_TYPE + "J";

    /** The last parameters of every call: the caller's context and the depth of calls. */
    public static final String CALLER = CONTEXT_TYPE + "I";

    /** The descriptor of {@code Fn.callMany}. */
    static final String CALL_MANY = "(" + OBJECT_TYPE + "[" + OBJECT_TYPE + CALLER + ")" + OBJECT_TYPE;

    private static final Map<Class<?>, String> KNOWN = new ConcurrentHashMap<>();

    private static final String[] CALLS = new String[Fn.DIRECT_ARGUMENTS + 1];

    static {
        for (int count = 0; count < CALLS.length; count++) {
            CALLS[count] = "(" + OBJECT_TYPE + PAIR.repeat(count) + CALLER + ")" + OBJECT_TYPE;
        }
    }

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

    public static String typeOf(String internalName) {
        return "L" + internalName + ";";
    }

    /** The descriptor of the one of {@code Fn.call0} to {@code call6} that takes {@code count} arguments. */
    static String call(int count) {
        return CALLS[count];
    }
}
