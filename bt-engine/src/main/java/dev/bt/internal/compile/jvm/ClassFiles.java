package dev.bt.internal.compile.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads signatures and annotations from class files. Reflection on annotations would be slow to start. */
public final class ClassFiles {
    private static final int MAJOR_VERSION_AT = 7;

    private ClassFiles() {}

    public static void read(Class<?> type, ClassVisitor visitor) {
        byte[] classFile = bytesOf(type);
        // ASM refuses versions newer than itself, though signatures and annotations look the same in all of them.
        classFile[MAJOR_VERSION_AT] = Opcodes.V17;
        new ClassReader(classFile).accept(visitor, ClassReader.SKIP_CODE);
    }

    static byte[] bytesOf(Class<?> type) {
        try (InputStream in = open(type)) {
            return Objects.requireNonNull(in, type.getName()).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The module skips the search of the JDK's own modules, which would take a command some milliseconds. */
    private static @Nullable InputStream open(Class<?> type) throws IOException {
        String name = Type.getInternalName(type) + ".class";
        return type.getClassLoader() == ClassLoader.getSystemClassLoader()
                ? type.getModule().getResourceAsStream(name)
                : type.getResourceAsStream("/" + name);
    }

    /** The constant that an annotation names: {@code valueOf} without its reflection. */
    public static <E extends Enum<E>> E named(E[] constants, String name) {
        int index = 0;
        while (!constants[index].name().equals(name)) {
            index++;
        }
        return constants[index];
    }
}
