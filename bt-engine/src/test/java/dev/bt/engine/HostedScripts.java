package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/** Runs scripts against one host object, which they know as {@code host}. */
final class HostedScripts implements AutoCloseable {
    final Engine engine;

    HostedScripts(Object host) {
        engine = Engine.builder()
                .setting("BT_DEFER_TIMEOUT_MS", "600000")
                .object("host", host)
                .build();
    }

    String output(String source) {
        return engine.compile(source).run().output();
    }

    ScriptException failure(String source) {
        ScriptException failure = catchThrowableOfType(ScriptException.class, () -> output(source));
        assertThat(failure).as(source).isNotNull();
        return failure;
    }

    @Override
    public void close() {
        engine.close();
    }
}
