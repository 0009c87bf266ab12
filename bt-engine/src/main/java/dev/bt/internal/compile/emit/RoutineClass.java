package dev.bt.internal.compile.emit;

import static dev.bt.internal.compile.jvm.JvmNames.OBJECT;
import static dev.bt.internal.compile.jvm.RuntimeMember.CONSTANTS_OF;
import static dev.bt.internal.compile.jvm.RuntimeMember.GLOBAL_NAMES;
import static dev.bt.internal.compile.jvm.RuntimeMember.NEW_SCRIPT_FN;
import static dev.bt.internal.compile.jvm.RuntimeMember.REBIND;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.compile.jvm.FrameComputingWriter;
import dev.bt.internal.compile.jvm.JvmNames;
import dev.bt.internal.compile.jvm.RuntimeMember;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.exec.trace.CodeMap;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** The class around one routine: a {@link ScriptFn} for a function's entry, and one static method for a part. */
final class RoutineClass {
    private record Marked(CodeMap.Place place, int line, Label start) {}

    /** A class file has two bytes for a line number. */
    private static final int LAST_LINE = 0xffff;

    static final String PART_NAME = "run";
    static final String PART_TYPE = Type.getMethodDescriptor(
            Type.getType(Object.class), Type.getType(Context.class), Type.INT_TYPE, Type.getType(Cell[].class));

    private static final String SCRIPT_FN = JvmNames.of(ScriptFn.class);
    private static final String TABLE = "constants";
    private static final String TABLE_TYPE = Type.getDescriptor(Object[].class);

    private final UnitEmitter unit;
    private final String name;
    private final FrameComputingWriter writer;
    private final List<Object> constants = new ArrayList<>();
    private final Map<Integer, Class<?>> fieldTypes = new LinkedHashMap<>();
    private final List<Marked> marked = new ArrayList<>();
    private final Label bodyEnd = new Label();

    RoutineClass(UnitEmitter unit, Routine routine) {
        this.unit = unit;
        this.name = unit.classOf(routine);
        this.writer = new FrameComputingWriter(name, routine.isPart() ? OBJECT : SCRIPT_FN);
        writer.visitSource(unit.source().name(), null);
        writer.expectJumps(routine.mayJump);
        Code body = routine.isPart()
                ? new Code(writer, ACC_PUBLIC | ACC_STATIC, PART_NAME, PART_TYPE)
                : Code.overriding(writer, RuntimeMember.call(routine.function.arity()));
        new BodyEmitter(this, routine, body).emitRoutine();
        body.visitLabel(bodyEnd);
        body.end();
        writer.expectJumps(false);
        if (!routine.isPart()) {
            writeFunctionMethods(routine.function);
        }
        writeInitialiser();
    }

    byte[] bytes() {
        return writer.toByteArray();
    }

    Object[] constants() {
        return constants.toArray();
    }

    List<CodeMap.Mark> marks() {
        List<CodeMap.Mark> marks = new ArrayList<>(marked.size());
        for (Marked each : marked) {
            marks.add(new CodeMap.Mark(each.place, each.line, each.start.getOffset()));
        }
        return marks;
    }

    int bodyLength() {
        return bodyEnd.getOffset();
    }

    String classOf(Routine routine) {
        return unit.classOf(routine);
    }

    /**
     * Loads an object of the given type. In code that repeats it gets a static final field, which the JIT takes for a
     * constant; elsewhere a field would cost more to write, link and fill than it saves.
     */
    void pushConstant(Code code, Object value, Class<?> type, boolean mayRepeat) {
        int index = constants.size();
        constants.add(value);
        if (mayRepeat) {
            fieldTypes.put(index, type);
            code.visitFieldInsn(GETSTATIC, name, "k" + index, Type.getDescriptor(type));
        } else {
            pushFromTable(code, index, type);
        }
    }

    private void pushFromTable(Code code, int index, Class<?> type) {
        code.visitFieldInsn(GETSTATIC, name, TABLE, TABLE_TYPE);
        code.pushInt(index);
        code.op(AALOAD);
        code.cast(JvmNames.of(type));
    }

    /** Makes a failure in the next instruction point at this place. */
    void markPlace(Code code, int offset, List<String> operands) {
        Label here = new Label();
        code.visitLabel(here);
        int line = Math.min(unit.source().line(offset), LAST_LINE);
        marked.add(new Marked(new CodeMap.Place(offset, operands), line, here));
        code.visitLineNumber(line, here);
    }

    private void writeFunctionMethods(Function function) {
        Code constructor = Code.overriding(writer, NEW_SCRIPT_FN);
        constructor.load(Code.THIS_SLOT);
        initialise(constructor, SCRIPT_FN);
        constructor.op(RETURN);
        constructor.end();

        Code rebind = Code.overriding(writer, REBIND);
        rebind.visitTypeInsn(NEW, name);
        rebind.op(DUP);
        initialise(rebind, name);
        rebind.op(ARETURN);
        rebind.end();

        Code globalNames = Code.overriding(writer, GLOBAL_NAMES);
        pushConstant(globalNames, List.copyOf(function.globalNames), List.class, false);
        globalNames.op(ARETURN);
        globalNames.end();

        for (int count = 0; Code.isDirect(function.arity()) && count <= Fn.DIRECT_ARGUMENTS; count++) {
            if (count != function.arity()) {
                writeBridge(function, count);
            }
        }
    }

    private static void initialise(Code code, String owner) {
        code.load(1);
        code.load(2);
        code.invoke(NEW_SCRIPT_FN, owner);
    }

    /** A call with too few or too many arguments. One that is left out is unbound if it has a default. */
    private void writeBridge(Function function, int count) {
        Code bridge = Code.overriding(writer, RuntimeMember.call(count));
        bridge.load(Code.THIS_SLOT);
        bridge.load(Code.RECEIVER_SLOT);
        for (int index = 0; index < function.arity(); index++) {
            if (index < count) {
                bridge.loadArgument(index);
            } else if (function.defaults.get(index)) {
                bridge.op(ACONST_NULL, LCONST_0);
            } else {
                bridge.push(Nil.EMPTY);
                bridge.op(LCONST_0);
            }
        }
        bridge.loadCaller(Code.callerSlot(count));
        bridge.invoke(RuntimeMember.call(function.arity()), name);
        bridge.op(ARETURN);
        bridge.end();
    }

    private void writeInitialiser() {
        Code code = new Code(writer, ACC_STATIC, "<clinit>", "()V");
        code.visitLdcInsn(Type.getObjectType(name));
        code.invoke(CONSTANTS_OF);
        fillField(code, TABLE, TABLE_TYPE);
        for (Map.Entry<Integer, Class<?>> field : fieldTypes.entrySet()) {
            pushFromTable(code, field.getKey(), field.getValue());
            fillField(code, "k" + field.getKey(), Type.getDescriptor(field.getValue()));
        }
        code.op(RETURN);
        code.end();
    }

    private void fillField(Code code, String field, String descriptor) {
        writer.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, field, descriptor, null, null);
        code.visitFieldInsn(PUTSTATIC, name, field, descriptor);
    }
}
