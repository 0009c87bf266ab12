package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bt.Scripts;
import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class HostFunctionsTest {
    public static final class Shop implements HostFunctions {
        @Builtin(name = "price", doc = "The price of some items.")
        public static Object price(String item, @Default("1") long count) {
            if (count < 0) {
                throw Host.fault("price() needs a count of at least 0");
            }
            if (!item.equals("pen")) {
                throw Host.failure("shop", "no such item: " + item);
            }
            return Host.toScript(Map.of("cents", 150 * count));
        }

        @Builtin(name = "basket_size", doc = "Counts a basket.")
        public static long basketSize(Object basket) {
            return Host.toJava(basket) instanceof List<?> items ? items.size() : 0;
        }
    }

    public static final class Clash {
        private Clash() {}

        @Builtin(name = "eval", doc = "Takes a standard name.")
        public static void eval() {}
    }

    private static Scripts script(String source) {
        return Scripts.script(source).functions(Shop.class);
    }

    @Test
    void argumentsAndResultsAreConverted() {
        assertThat(script("print price('pen').cents + price('pen', '2').cents + basket_size([1, 2])")
                        .output())
                .isEqualTo("452");
    }

    @Test
    void scriptsCatchFailuresButNotFaults() {
        assertThat(script("try { price('ink') } catch e { print e.kind + ': ' + e.message }")
                        .output())
                .isEqualTo("shop: no such item: ink");
        assertThat(script("try { price('pen', -1) } catch e {}").failure()).contains("main.bt:1", "at least 0");
    }

    @Test
    void anExtraArgumentIsAFault() {
        assertThat(script("price('pen', 1, 2)").failure()).contains("price() takes at most 2 arguments");
    }

    @Test
    void theyBelongToOneEngine() {
        assertThat(script("print has_envs('price')").output()).isEqualTo("true");
        assertThat(Scripts.output("print has_envs('price')")).isEqualTo("false");
    }

    @Test
    void aNameInUseStopsTheBuild() {
        assertThatIllegalArgumentException()
                .isThrownBy(Engine.builder().functions(Clash.class)::build)
                .withMessageContaining("'eval' is declared by both");
    }

    @Test
    void serviceProvidersAreFoundAndMayAlsoBeNamed(@TempDir Path jar) throws IOException {
        Path services = Files.createDirectories(jar.resolve("META-INF/services"));
        Files.writeString(services.resolve(HostFunctions.class.getName()), Shop.class.getName());
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, original)) {
            thread.setContextClassLoader(loader);
            for (Engine.Builder builder :
                    List.of(Engine.builder(), Engine.builder().functions(Shop.class))) {
                try (Engine engine = builder.build()) {
                    assertThat(engine.compile("price('pen').cents").run().value())
                            .isEqualTo(150L);
                }
            }
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    /** Writes files and declares nothing. */
    public static final class Editor {
        private Editor() {}

        @Builtin(name = "save", doc = "Writes a file.")
        public static void save(String file, String text) throws IOException {
            Files.writeString(Path.of(file), text);
        }
    }

    @Test
    void aRequestIncludesWhatAHostsFunctionHasJustWritten() {
        String script = """
                stale = 0
                for i in 200 { save(cur_root() + '/n.txt', i); if include('n.txt') != i { stale++ } }
                print stale""";
        assertThat(Scripts.script(script)
                        .functions(Editor.class)
                        .inRequest(30_000)
                        .output())
                .isEqualTo("0");
    }
}
