package dev.bt.internal.platform;

import dev.bt.annot.InRequest;
import dev.bt.internal.analysis.EngineFacts;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the checker's questions from the built-ins and settings of one platform. */
public final class PlatformFacts implements EngineFacts {
    private final List<BuiltinFacts> builtins;
    private final int longestSleep;

    public PlatformFacts(Platform platform) {
        this.builtins = platform.builtins().declarations().stream()
                .map(PlatformFacts::factsOf)
                .toList();
        this.longestSleep = platform.settings().number(EngineSettings.IO_TIMEOUT_MS);
    }

    private static BuiltinFacts factsOf(Declaration builtin) {
        return new BuiltinFacts(
                builtin.name(),
                builtin.receiver() == null,
                builtin.owner().substring(0, builtin.owner().lastIndexOf('.') + 1),
                builtin.inRequest() == InRequest.REJECTED
                        ? messageOf(Fault.rejection(builtin.name(), builtin.rejection()))
                        : null);
    }

    @Override
    public List<BuiltinFacts> builtins() {
        return builtins;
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
