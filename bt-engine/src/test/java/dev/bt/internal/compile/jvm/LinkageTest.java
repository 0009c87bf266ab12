package dev.bt.internal.compile.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.compile.ir.OpMethod;
import dev.bt.internal.compile.ir.OpMethods;
import dev.bt.internal.exec.ops.Concatenation;
import dev.bt.internal.linkage.Op;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated code is linked only as it runs, so this finds everything that it may refer to. */
class LinkageTest {
    @ParameterizedTest
    @EnumSource
    void anOperationHasPublicMethodsThatFitTheirMarks(Op op) throws ReflectiveOperationException {
        assertThat(OpMethods.of(op)).isNotEmpty();
        for (OpMethod method : OpMethods.of(op)) {
            assertThat(method.owner).isPublic();
            assertThat(method.owner
                            .getMethod(method.name, typeOf(method.descriptor).parameterArray())
                            .getReturnType())
                    .isNotIn(int.class, float.class);
        }
        // Only a join has a method for each number of operands.
        assertThat(OpMethods.of(op).stream().map(LinkageTest::operandCount).distinct())
                .hasSize(op == Op.JOIN_TEXT ? Concatenation.MOST_PIECES - 1 : 1);
    }

    private static long operandCount(OpMethod method) {
        return method.parameters.stream()
                .filter(parameter -> parameter.operand() != null)
                .count();
    }

    @ParameterizedTest
    @EnumSource
    void aMemberExistsAsItIsSpelt(RuntimeMember member) throws ReflectiveOperationException {
        Class<?> owner = Class.forName(member.owner.replace('/', '.'));
        int modifiers = find(owner, member).getModifiers();

        assertThat(owner).isPublic();
        assertThat(modifiers & (Modifier.PUBLIC | Modifier.PROTECTED)).isNotZero();
        assertThat(Modifier.isStatic(modifiers))
                .isEqualTo(member.kind == RuntimeMember.Kind.STATIC_FIELD
                        || member.kind == RuntimeMember.Kind.STATIC_METHOD);
    }

    private static Member find(Class<?> owner, RuntimeMember member) throws ReflectiveOperationException {
        if (!member.descriptor.startsWith("(")) {
            Field field = owner.getField(member.javaName);
            assertThat(field.getType().descriptorString()).isEqualTo(member.descriptor);
            return field;
        }
        MethodType type = typeOf(member.descriptor);
        if (member.kind == RuntimeMember.Kind.CONSTRUCTOR) {
            return owner.getDeclaredConstructor(type.parameterArray());
        }
        Method method = owner.getDeclaredMethod(member.javaName, type.parameterArray());
        assertThat(method.getReturnType()).isEqualTo(type.returnType());
        return method;
    }

    private static MethodType typeOf(String descriptor) {
        return MethodType.fromMethodDescriptorString(descriptor, LinkageTest.class.getClassLoader());
    }
}
