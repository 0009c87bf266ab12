package dev.bt.internal.analysis.site;

import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.SyntaxTree;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the analysis must ask of the library and the compiler, which lie above it. */
public interface EngineFacts {
    List<Declaration> declarations();

    /** The type of the values of a Java type, or null if their methods are not known before they exist. */
    @Nullable
    ValueType typeOf(String javaName);

    /** Whether the value of a built-in constant has that data property. */
    boolean hasProperty(Declaration constant, String name);

    /** The content of a source file; a {@code Fault} if it cannot be read. */
    byte[] read(Path file);

    /** The message with which a web request refuses to sleep that long, or null if it does not. */
    @Nullable
    String sleepRejection(long millis);

    /** The message with which a web request refuses {@code subscribe} with a function. */
    String subscriberRejection();

    /** The message with which a web request refuses a loop over a stream. */
    String streamLoopRejection();

    /** What is wrong with a regex literal, or null. */
    @Nullable
    String regexProblem(String pattern, String flags);

    /** Compiles the tree and drops the result; a {@code SyntaxError} if it passes a limit of the compiler. */
    void compile(SyntaxTree tree);
}
