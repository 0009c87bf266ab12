package dev.bt.it.client;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bt.engine.Engine;
import dev.bt.engine.ScriptException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** An engine whose scripts find a server's address in the global {@code address}. */
final class Runner implements AutoCloseable {
    private final Engine engine;
    private final String prelude;
    private final String address;
    private Runnable afterClose = () -> {};

    Runner(String prelude, String address, Map<String, String> environment) {
        this.prelude = prelude;
        this.address = address;
        Map<String, String> inUtc = new HashMap<>(Map.of("TZ", "UTC"));
        inUtc.putAll(environment);
        engine = Engine.builder().environment(inUtc).build();
    }

    /** Its scripts also have a builder, {@code db}. */
    static Runner forDatabase(String url, Map<String, String> environment) {
        return new Runner("db = mysql(address);", url, environment);
    }

    Runner alsoClosing(Runnable action) {
        afterClose = action;
        return this;
    }

    String output(String source) {
        return engine.compile(prelude + source)
                .run(Map.of("address", address))
                .output()
                .stripTrailing();
    }

    String failure(String source) {
        return catchThrowableOfType(ScriptException.class, () -> output(source)).getMessage();
    }

    ScriptException cutAfter(long millis, String source) {
        return catchThrowableOfType(
                ScriptException.class,
                () -> engine.compile(prelude + source).run(Map.of("address", address), Duration.ofMillis(millis)));
    }

    @Override
    public void close() {
        engine.close();
        afterClose.run();
    }
}
