package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.engine.ScriptException;
import dev.bt.it.harness.Await;
import dev.bt.testing.MysqlServer;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Runs an engine in a class loader of its own, as a webapp does. */
class LibraryLoadingTest {
    /** Gives what a script prints, or its diagnostic. */
    public static final class Inside implements BinaryOperator<String> {
        @Override
        public String apply(String address, String source) {
            try (Runner runner = new Runner("", address, Map.of())) {
                return runner.output(source);
            } catch (ScriptException e) {
                return e.getMessage();
            }
        }
    }

    private final List<String> loaded = new CopyOnWriteArrayList<>();
    private WeakReference<ClassLoader> lastLoader;

    @SuppressWarnings("unchecked")
    private String run(String address, String source, boolean hasDriver) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        // Leaving its jar out is not enough, since the manifest of bt.jar names another copy.
                        if (!hasDriver && name.startsWith("com.mysql.")) {
                            throw new ClassNotFoundException(name);
                        }
                        loaded.add(name);
                        return super.findClass(name);
                    }
                }) {
            lastLoader = new WeakReference<>(loader);
            Object inside =
                    loader.loadClass(Inside.class.getName()).getConstructor().newInstance();
            FutureTask<String> result =
                    new FutureTask<>(() -> ((BinaryOperator<String>) inside).apply(address, source));
            Thread thread = new Thread(result);
            thread.setContextClassLoader(loader);
            thread.start();
            return result.get();
        }
    }

    @Test
    void aScriptThatContactsNothingLoadsNoClientLibrary() throws Exception {
        assertThat(run(
                        "",
                        "print [reqwest('x').json(1), mysql('x').query('?').bind(1).sql(), BT.stats().mysql.entries]",
                        true))
                .isEqualTo("[\"reqwest\",\"1\",0]");
        assertThat(loaded)
                .contains("dev.bt.internal.lib.sql.db.Databases")
                .noneMatch(
                        name -> name.matches("(org.apache.hc|com.zaxxer|com.mysql|jakarta.mail|org.eclipse.angus).*"));
    }

    @Test
    void aMissingDriverIsNamed() throws Exception {
        assertThat(run("mysql://127.0.0.1:1/", "mysql(address).query('select 1').one()", false))
                .contains("add mysql-connector-j.jar");
    }

    @Test
    @EnabledIf(MysqlServer.AVAILABLE)
    void closingLeavesNothingThatHoldsTheClassLoader() throws Exception {
        try (Peer peer = new Peer((request, output) -> Peer.reply(output, 200, "ok"))) {
            String source = "print mysql(address).begin().query('select 1 n').one().n + reqwest('" + peer.url()
                    + "').send().body";
            assertThat(run(MysqlServer.shared().createDatabase("loading"), source, true))
                    .isEqualTo("1ok");
            Await.until("the connection is closed", peer::isIdle);
        }
        Await.until("the class loader is collected", () -> {
            System.gc();
            return lastLoader.refersTo(null);
        });
    }
}
