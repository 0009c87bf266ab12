package dev.bt.internal.compile.emit;

import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.jvm.UnitLoader;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.exec.trace.CodeMap;
import dev.bt.internal.syntax.Source;
import dev.bt.spi.value.ScriptCalls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes one class for each routine of a unit. */
public final class UnitEmitter {
    private final Map<Routine, String> classNames = new HashMap<>();
    private final Map<String, byte[]> classes = new HashMap<>();
    private final Map<String, Object[]> constants = new HashMap<>();
    private final Map<String, CodeMap.Method> methods = new HashMap<>();
    private final Source source;
    private final String mainClass;
    private int longestMethod;

    /** The first routine is the top-level code. */
    public UnitEmitter(Source source, List<Routine> routines) {
        this.source = source;
        for (Routine routine : routines) {
            classNames.put(
                    routine, ScriptCalls.CLASS_PREFIX + classNames.size() + "$" + identifier(routine.function.name));
        }
        mainClass = classOf(routines.get(0));
        for (Routine routine : routines) {
            RoutineClass written = new RoutineClass(this, routine);
            String name = classOf(routine);
            classes.put(name, written.bytes());
            constants.put(name, written.constants());
            methods.put(name, new CodeMap.Method(routine.function.name, routine.isPart(), written.marks()));
            longestMethod = Math.max(longestMethod, written.bodyLength());
        }
    }

    /** Enough of a function's name to recognise it in a profile. */
    private static String identifier(String name) {
        StringBuilder identifier = new StringBuilder();
        for (int i = 0; i < Math.min(name.length(), 40); i++) {
            identifier.append(Character.isLetterOrDigit(name.charAt(i)) ? name.charAt(i) : '_');
        }
        return identifier.toString();
    }

    Source source() {
        return source;
    }

    String classOf(Routine routine) {
        return Objects.requireNonNull(classNames.get(routine));
    }

    /** The length of the longest method's bytecode. */
    public int longestMethod() {
        return longestMethod;
    }

    /** Loads the top-level code, and gives an instance of it that is bound to no run. */
    public ScriptFn load() {
        UnitLoader loader = new UnitLoader(CodeMap.register(source, methods), classes, constants);
        return (ScriptFn) loader.instantiate(mainClass, new Object[] {null, Cell.NONE});
    }
}
