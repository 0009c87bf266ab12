package dev.bt.internal.compile.builtin;

import dev.bt.internal.exec.Builtins;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.NativeFn;
import dev.bt.internal.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The built-ins that some classes declare. A class is read, and a built-in linked, only when a script needs it. */
public final class BuiltinTable implements Builtins {
    private static final String GLOBAL = "";

    private final class Entry {
        final Member member;
        private volatile @Nullable Object value;

        Entry(Member member) {
            this.member = member;
        }

        Object value() {
            Object linked = value;
            return linked != null ? linked : link();
        }

        private synchronized Object link() {
            if (value == null) {
                value = member.declaration().parameters() == null ? constant() : function();
            }
            return value;
        }

        private NativeFn function() {
            NativeFn adapter = AdapterWriter.link(member);
            return wrapper == null ? adapter : wrapper.apply(member.owner(), adapter);
        }

        private Object constant() {
            try {
                return member.owner().getField(member.signature().name()).get(null);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("cannot read " + member.declaration().name(), e);
            }
        }
    }

    private final List<Class<?>> classes;
    private final List<Class<?>> withConstants;
    private final @Nullable BiFunction<Class<?>, NativeFn, NativeFn> wrapper;
    private final Map<Class<?>, List<Member>> read = new HashMap<>();

    /** By the receiver's class name, then by the built-in's name. */
    private final Map<String, Map<String, Entry>> entries = new ConcurrentHashMap<>();

    /** How many of the classes have been read in order. */
    private volatile int searched;

    private volatile boolean knowsConstants;

    /**
     * @param withConstants those of the classes that may have a global whose name begins with a capital. Every constant
     *     that a script defines is looked for, which would otherwise have all classes read.
     * @param wrapper gives what scripts call for a function of a class, or is null if that is the function itself
     */
    public BuiltinTable(
            List<Class<?>> classes,
            List<Class<?>> withConstants,
            @Nullable BiFunction<Class<?>, NativeFn, NativeFn> wrapper) {
        this.wrapper = wrapper;
        this.classes = List.copyOf(classes);
        this.withConstants = List.copyOf(withConstants);
    }

    @Override
    public @Nullable Object global(String name, boolean includeAdded) {
        boolean isConstant = !name.isEmpty() && Character.isUpperCase(name.charAt(0));
        if (isConstant && !knowsConstants) {
            for (Class<?> owner : withConstants) {
                read(owner);
            }
            knowsConstants = true;
        }
        Entry entry = known(GLOBAL, name);
        while (entry == null && !isConstant && readNext()) {
            entry = known(GLOBAL, name);
        }
        entry = entry != null ? entry : known(GLOBAL, name);
        return entry == null || (entry.member.declaration().added() && !includeAdded) ? null : entry.value();
    }

    @Override
    public @Nullable NativeFn method(Object receiver, String name) {
        Class<?> type = typeOf(receiver);
        Entry entry = known(type, name);
        if (entry == null && searched < classes.size() && classes.contains(type)) {
            read(type);
            entry = known(type, name);
        }
        while (entry == null && readNext()) {
            entry = known(type, name);
        }
        entry = entry != null ? entry : known(type, name);
        return entry == null ? null : (NativeFn) entry.value();
    }

    @Override
    public boolean hasMethod(Class<?> type, String name) {
        readAll();
        return known(type, name) != null;
    }

    @Override
    public Collection<String> methodNames(Object receiver) {
        readAll();
        List<String> names = new ArrayList<>();
        for (Class<?> type = typeOf(receiver); type != null; type = type.getSuperclass()) {
            names.addAll(entries.getOrDefault(type.getName(), Map.of()).keySet());
        }
        return names;
    }

    @Override
    public Collection<String> globalNames() {
        readAll();
        return List.copyOf(entries.getOrDefault(GLOBAL, Map.of()).keySet());
    }

    @Override
    public List<Declaration> declarations() {
        List<Declaration> declarations = new ArrayList<>();
        for (Class<?> owner : classes) {
            for (Member member : read(owner)) {
                declarations.add(member.declaration());
            }
        }
        return declarations;
    }

    private static Class<?> typeOf(Object receiver) {
        return Values.isString(receiver) ? String.class : receiver.getClass();
    }

    private @Nullable Entry known(Class<?> receiverType, String name) {
        Entry entry = null;
        for (Class<?> type = receiverType; entry == null && type != null; type = type.getSuperclass()) {
            entry = known(type.getName(), name);
        }
        return entry;
    }

    private @Nullable Entry known(String receiver, String name) {
        return entries.getOrDefault(receiver, Map.of()).get(name);
    }

    private void readAll() {
        boolean more = true;
        while (more) {
            more = readNext();
        }
    }

    /** False once all classes are read, possibly by another thread just now: so callers look once more. */
    private boolean readNext() {
        if (searched == classes.size()) {
            return false;
        }
        synchronized (this) {
            int next = searched;
            if (next < classes.size()) {
                read(classes.get(next));
                searched = next + 1;
            }
        }
        return true;
    }

    private synchronized List<Member> read(Class<?> owner) {
        List<Member> members = read.get(owner);
        if (members == null) {
            members = DeclarationReader.read(owner);
            for (Member member : members) {
                register(member);
            }
            read.put(owner, members);
        }
        return members;
    }

    private void register(Member member) {
        Declaration declaration = member.declaration();
        String receiver = declaration.receiver() == null ? GLOBAL : declaration.receiver();
        Map<String, Entry> named = entries.get(receiver);
        if (named == null) {
            named = new ConcurrentHashMap<>();
            entries.put(receiver, named);
        }
        Entry earlier = named.putIfAbsent(declaration.name(), new Entry(member));
        if (earlier != null) {
            throw new IllegalArgumentException("the built-in '" + declaration.name() + "' is declared by both "
                    + earlier.member.declaration().owner() + " and " + declaration.owner());
        }
    }
}
