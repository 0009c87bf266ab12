package dev.bt.internal.exec.trace;

import dev.bt.internal.syntax.Source;
import dev.bt.spi.value.ScriptCalls;
import dev.bt.spi.value.ScriptFrame;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Leads from a JVM stack trace to places in a unit's source, at no cost until somebody asks. A generated class
 * has its script's file name and line numbers, and its class loader bears the map's {@link #id}. The bytecode index of a
 * call, where it is known, picks one of the places on its line.
 */
public final class CodeMap {
    /**
     * A place in the source.
     *
     * @param operands for each operand of the operator there, the variable that supplies it or else ""
     */
    public record Place(int offset, List<String> operands) {}

    /** A place with the line number and bytecode index at which its code begins. */
    public record Mark(Place place, int line, int bytecodeIndex) {}

    /**
     * The places of one generated method.
     *
     * @param function the name of the script function that it belongs to, or "" at top level
     * @param isPart whether it was split off from the method that calls it
     */
    public record Method(String function, boolean isPart, List<Mark> marks) {
        /** The last place on the line that begins by that index, or else the first. */
        @Nullable
        Place placeAt(int line, int bytecodeIndex) {
            Place found = null;
            for (Mark mark : marks) {
                if (mark.line == line && (found == null || mark.bytecodeIndex <= bytecodeIndex)) {
                    found = mark.place;
                }
            }
            return found;
        }
    }

    /** One script call that is under way. */
    public record Frame(Source source, Place place, String function) implements ScriptFrame {
        @Override
        public String file() {
            return source.name();
        }

        @Override
        public String sourceText() {
            return source.text();
        }

        @Override
        public int column() {
            return source.column(place.offset);
        }

        @Override
        public String describe(String message) {
            return source.describe(place.offset, message);
        }

        @Override
        public int line() {
            return source.line(place.offset);
        }

        @Override
        public String position() {
            return file() + ":" + line() + ":" + column();
        }

        @Override
        public String toString() {
            return function.isEmpty() ? position() : function + " (" + position() + ")";
        }
    }

    private static final class Entry extends WeakReference<CodeMap> {
        final String id;

        Entry(CodeMap map) {
            super(map, UNLOADED);
            this.id = map.id;
        }
    }

    private static final AtomicLong SERIAL = new AtomicLong();
    private static final Map<String, Entry> LOADED = new ConcurrentHashMap<>();
    private static final ReferenceQueue<CodeMap> UNLOADED = new ReferenceQueue<>();

    private final String id = "bt-unit-" + SERIAL.incrementAndGet();
    private final Source source;
    private final Map<String, Method> methods;

    private CodeMap(Source source, Map<String, Method> methods) {
        this.source = source;
        this.methods = methods;
    }

    /** Makes a map known for as long as something holds it; {@code methods} is keyed by class name. */
    public static CodeMap register(Source source, Map<String, Method> methods) {
        for (Reference<?> gone = UNLOADED.poll(); gone != null; gone = UNLOADED.poll()) {
            LOADED.remove(((Entry) gone).id);
        }
        CodeMap map = new CodeMap(source, methods);
        LOADED.put(map.id, new Entry(map));
        return map;
    }

    public String id() {
        return id;
    }

    /** The script calls in a JVM stack trace, innermost first. */
    public static List<Frame> frames(StackTraceElement[] trace) {
        return frames(trace, ScriptCalls.UNKNOWN);
    }

    /** The script calls that were under way when the failure was made, innermost first. */
    public static List<Frame> frames(Throwable failure) {
        return frames(failure.getStackTrace(), ScriptCalls.of(failure));
    }

    private static List<Frame> frames(StackTraceElement[] trace, ScriptCalls calls) {
        int count = 0;
        List<Frame> frames = new ArrayList<>();
        boolean insidePart = false;
        for (StackTraceElement element : trace) {
            CodeMap map = mapOf(element);
            Method method = map == null ? null : map.methods.get(element.getClassName());
            int index = ScriptCalls.isScriptClass(element.getClassName()) ? calls.bytecodeIndex(count++) : -1;
            Place place = method == null ? null : method.placeAt(element.getLineNumber(), index);
            if (map != null && method != null && place != null) {
                if (!insidePart) {
                    frames.add(new Frame(map.source, place, method.function));
                }
                insidePart = method.isPart;
            }
        }
        return frames;
    }

    private static @Nullable CodeMap mapOf(StackTraceElement element) {
        String loader = element.getClassLoaderName();
        Entry entry = loader == null ? null : LOADED.get(loader);
        return entry == null ? null : entry.get();
    }
}
