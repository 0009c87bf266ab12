package dev.bt.internal.analysis;

import dev.bt.internal.syntax.SyntaxTree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the {@link Checker} must ask of the library and the compiler, which lie above it. */
public interface EngineFacts {
    /**
     * A built-in function, method or constant.
     *
     * @param module the same for a constructor and for the methods of the values that come from it
     * @param rejection the message with which a web request refuses every call of it, or null
     */
    record BuiltinFacts(
            String name,
            boolean isGlobal,
            String module,
            @Nullable String rejection) {}

    List<BuiltinFacts> builtins();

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
