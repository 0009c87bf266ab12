package dev.bt.internal.exec;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.Spelling;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.MethodTable;
import dev.bt.spi.value.Nil;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Decides what {@code receiver.name(...)} calls. */
public final class Methods {
    /** What a call of anything but a function runs. */
    private static final Fn NOTHING = new Fn() {
        @Override
        public String text() {
            return "fn";
        }

        @Override
        public boolean isPlain() {
            return true;
        }

        @Override
        public Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
            return Nil.EMPTY;
        }
    };

    /** Input may be any of these, so scripts call the methods of one on another, as in {@code field.trim()}. */
    private static final List<Class<?>> DATA_TYPES =
            List.of(String.class, Number.class, BtArray.class, BtObject.class, Bytes.class);

    private Methods() {}

    /** The value as a function, or else a function that gives {@code empty}. A class is never an optional callback. */
    public static Fn callable(@Nullable Object value) {
        if (value instanceof Fn function) {
            return function;
        }
        if (value instanceof BtClass type) {
            throw new Fault("the class " + type.name() + " is not a function; an instance is made with '" + type.name()
                    + "::new(...)'");
        }
        return NOTHING;
    }

    /** The words for a call of an object that has methods, such as {@code log}, as if it were a function. */
    public static String notAFunction(String name, Collection<String> methods) {
        return "'" + name + "' is not a function"
                + (methods.isEmpty() ? "" : "; call one of its methods: " + String.join(", ", new TreeSet<>(methods)));
    }

    static Collection<String> namesOf(Object receiver, Run run) {
        MethodTable table = receiver instanceof LibraryValue value ? value.methods() : null;
        return table != null ? table.names() : run.builtins().methodNames(receiver);
    }

    /** The function to call with {@code receiver} as its {@code this}. */
    public static Fn find(Object receiver, String name, boolean reachesPrivate, Run run) {
        if (receiver instanceof Fields fields) {
            int slot = accessibleSlot(fields, name, reachesPrivate);
            if (slot >= 0 && fields.valueIn(slot) instanceof Fn own) {
                return own;
            }
            return callable(receiver instanceof BtObject ? run.builtins().method(receiver, name) : null);
        }
        if (receiver instanceof BtClass type) {
            return construction(type, name);
        }
        if (receiver instanceof NativeFn function && function.declaration().constructor()) {
            Object own = run.builtins().global(function.declaration().name() + "." + name, true);
            return own instanceof Fn declared ? declared : new StaticForm(name);
        }
        if (receiver instanceof Nil || receiver instanceof Boolean || receiver instanceof Fn) {
            return NOTHING;
        }
        MethodTable.Method found = receiver instanceof LibraryValue value ? inTable(value, name) : null;
        if (found != null) {
            return found instanceof Fn direct ? direct : new TableCall(name, found);
        }
        NativeFn method = run.builtins().method(receiver, name);
        return method != null ? method : unknown(receiver, name, run);
    }

    /** The method of that name among those that the value finds at run time, or null. */
    public static MethodTable.@Nullable Method inTable(LibraryValue value, String name) {
        MethodTable table = value.methods();
        return table == null ? null : table.find(name);
    }

    /** The slot of a member, or -1; a fault if it is private and out of reach. */
    public static int accessibleSlot(Fields fields, String name, boolean reachesPrivate) {
        int slot = fields.shape().slotOf(name);
        if (slot >= 0 && !reachesPrivate && fields.shape().isPrivate(slot)) {
            throw new Fault("the member '" + name + "' is private; mark it 'pub', or reach it through 'this'");
        }
        return slot;
    }

    private static Fn construction(BtClass type, String name) {
        boolean isNew = name.equals("new");
        int slot = accessibleSlot(type.members(), name, isNew);
        return isNew || (slot >= 0 && type.members().refIn(slot) instanceof Fn) ? new Construction(slot) : NOTHING;
    }

    private static Fn unknown(Object receiver, String name, Run run) {
        LibraryValue.UnknownName rule = receiver instanceof LibraryValue value
                ? value.unknownName()
                : LibraryValue.UnknownName.EMPTY_UNLESS_TYPO;
        boolean isFault = switch (rule) {
            case FAULT, EMPTY_WITHOUT_METHODS -> true;
            case EMPTY_UNLESS_TYPO ->
                DATA_TYPES.stream().noneMatch(type -> run.builtins().hasMethod(type, name));
            case EMPTY, IGNORED -> false;
        };
        if (isFault) {
            throw new Fault(Values.typeName(receiver) + " has no method '" + name + "'"
                    + Spelling.suggestion(name, namesOf(receiver, run)));
        }
        return NOTHING;
    }

    private static final class TableCall extends Fn {
        private final String name;
        private final MethodTable.Method method;

        TableCall(String name, MethodTable.Method method) {
            this.name = name;
            this.method = method;
        }

        @Override
        public String text() {
            return "native:".concat(name);
        }

        @Override
        public Object callMany(@Nullable Object self, Object[] args, Context caller, int depth) {
            caller.run.checkDeadline();
            caller.run.calledFrom(caller, depth);
            return caller.run.unboxed(method.call((LibraryValue) Objects.requireNonNull(self), args));
        }
    }

    /** {@code date.year()}, which means {@code date().year()}. */
    private static final class StaticForm extends Fn {
        private final String name;

        StaticForm(String name) {
            this.name = name;
        }

        @Override
        public String text() {
            return "native:".concat(name);
        }

        @Override
        public Object callMany(@Nullable Object constructor, Object[] args, Context caller, int depth) {
            Object value = caller.run.boxed(((Fn) Objects.requireNonNull(constructor)).call0(null, caller, depth));
            return find(value, name, false, caller.run).spread(value, args, caller, depth);
        }
    }
}
