package dev.bt.it.db;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bt.engine.Engine;
import dev.bt.engine.ScriptException;
import dev.bt.it.harness.Await;
import java.util.HashMap;
import java.util.Map;

/** A database, and an engine in Berlin whose {@code db} it is. */
final class DbFixture implements AutoCloseable {
    final String url;
    final Engine engine;
    private final Runnable afterClose;

    DbFixture(String url, Runnable afterClose) {
        this.url = url;
        this.afterClose = afterClose;
        engine = engineWith(Map.of());
    }

    /** Another node, which the caller closes. */
    Engine engineWith(Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(Map.of("BT_DB_URL", url, "TZ", "Europe/Berlin"));
        environment.putAll(more);
        return Engine.builder().environment(environment).build();
    }

    static String output(Engine engine, String source) {
        return engine.compile(source).run(Map.of(), Await.PATIENCE).output().stripTrailing();
    }

    String output(String source) {
        return output(engine, source);
    }

    String failure(String source) {
        return catchThrowableOfType(ScriptException.class, () -> output(source)).getMessage();
    }

    @Override
    public void close() {
        engine.close();
        afterClose.run();
    }
}
