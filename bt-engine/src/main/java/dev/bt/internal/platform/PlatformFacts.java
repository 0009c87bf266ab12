package dev.bt.internal.platform;

import dev.bt.internal.analysis.site.EngineFacts;
import dev.bt.internal.analysis.site.ValueType;
import dev.bt.internal.exec.Builtins;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.concurrent.stream.Stream;
import dev.bt.internal.lib.concurrent.topic.Topics;
import dev.bt.internal.lib.core.Waiting;
import dev.bt.internal.lib.regex.Regex;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the checker's questions from the built-ins and settings of one platform. */
public final class PlatformFacts implements EngineFacts {
    private final Builtins builtins;
    private final int longestSleep;

    public PlatformFacts(Platform platform) {
        this.builtins = platform.builtins();
        this.longestSleep = platform.settings().number(EngineSettings.IO_TIMEOUT_MS);
    }

    @Override
    public List<Declaration> declarations() {
        return builtins.declarations();
    }

    @Override
    public @Nullable ValueType typeOf(String javaName) {
        try {
            return switch (javaName) {
                case "long", "int", "double" -> ValueType.NUMBER;
                case "boolean" -> ValueType.BOOL;
                default -> typeOf(Class.forName(javaName, false, PlatformFacts.class.getClassLoader()));
            };
        } catch (ReflectiveOperationException | LinkageError voidOrLacksItsLibrary) {
            return null;
        }
    }

    private static @Nullable ValueType typeOf(Class<?> type) throws NoSuchMethodException {
        if (CharSequence.class.isAssignableFrom(type)) {
            return ValueType.STRING;
        } else if (Number.class.isAssignableFrom(type)) {
            return ValueType.NUMBER;
        } else if (ScriptArray.class.isAssignableFrom(type)) {
            return ValueType.ARRAY;
        } else if (ScriptObject.class.isAssignableFrom(type)) {
            return ValueType.OBJECT;
        } else if (!LibraryValue.class.isAssignableFrom(type)
                || !Modifier.isFinal(type.getModifiers())
                || overrides(type, "methods")) {
            return null;
        }
        List<String> classes = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            classes.add(each.getName());
        }
        return new ValueType(type.getSimpleName().replaceFirst("(Value|Object)$", ""), classes);
    }

    private static boolean overrides(Class<?> type, String method) throws NoSuchMethodException {
        return type.getMethod(method).getDeclaringClass() != LibraryValue.class;
    }

    @Override
    public boolean hasProperty(Declaration constant, String name) {
        return !(builtins.global(constant.name(), true) instanceof LibraryValue value) || value.property(name) != null;
    }

    @Override
    public byte[] read(Path file) {
        return SourceFiles.read(file, file.toString());
    }

    @Override
    public @Nullable String sleepRejection(long millis) {
        return millis > longestSleep ? messageOf(Waiting.longSleepRejection(longestSleep)) : null;
    }

    @Override
    public String subscriberRejection() {
        return messageOf(Topics.callbackRejection());
    }

    @Override
    public String streamLoopRejection() {
        return messageOf(Stream.loopRejection());
    }

    @Override
    public @Nullable String regexProblem(String pattern, String flags) {
        try {
            Regex.of(pattern, flags);
            return null;
        } catch (Fault | Thrown invalid) {
            return messageOf(invalid);
        }
    }

    @Override
    public void compile(SyntaxTree tree) {
        Units.of(tree);
    }

    private static String messageOf(RuntimeException failure) {
        return String.valueOf(failure.getMessage());
    }
}
