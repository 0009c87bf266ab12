package dev.bt.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Builtin;
import dev.bt.engine.Engine;
import dev.bt.spi.ScriptRun;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import gg.jte.output.Utf8ByteOutput;
import gg.jte.resolve.DirectoryCodeResolver;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Times the rendering of the page under {@code components/} in this JVM. The arguments are a BT template, or else
 * {@link #JTE_TEXT} or {@link #JTE_BYTES}, and the milliseconds of the warm-up and of the measurement.
 */
public final class TemplateTimer {
    public static final String JTE_TEXT = "jte, to a String";
    public static final String JTE_BYTES = "jte, to UTF-8";
    public static final Path FOLDER = Options.HOME.resolve("components");

    private static final int ITEMS = 200;
    private static final String NAME = "Ada&Co";
    private static final String BT_DRIVER = """
            items = []
            for i in count { items.push({id: i, name: 'Tom & <Jerry> ' + i, price: i * 3}) }
            measure(() -> render(file, {name: name, items: items}), warm_ms, measure_ms)""";

    private TemplateTimer() {}

    public static void main(String[] arguments) throws Exception {
        long warm = Long.parseLong(arguments[1]);
        long measure = Long.parseLong(arguments[2]);
        if (arguments[0].endsWith(".bt")) {
            try (Engine engine = Engine.builder().functions(PageStopwatch.class).build()) {
                String file = FOLDER.resolve(arguments[0]).toString();
                Map<String, Object> globals =
                        Map.of("file", file, "name", NAME, "count", ITEMS, "warm_ms", warm, "measure_ms", measure);
                System.out.println(engine.compile(BT_DRIVER).run(globals).value());
            }
        } else {
            try (Scratch classes = Scratch.create()) {
                System.out.println(time(jte(classes.folder(), arguments[0].equals(JTE_BYTES)), warm, measure));
            }
        }
    }

    /** Lets the driver call back, since BT functions run only inside a run. */
    public static final class PageStopwatch {
        private PageStopwatch() {}

        @Builtin(name = "measure", doc = "Times `work`, and gives a hash of its page and its median time.")
        public static String measure(ScriptRun run, Object work, long warmMillis, long measureMillis) throws Exception {
            return time(() -> run.call(work), warmMillis, measureMillis);
        }
    }

    /** The answer is a hash of the page without its line breaks, in which template languages differ. */
    private static String time(Callable<?> render, long warmMillis, long measureMillis) throws Exception {
        double millis = Timing.of(render, warmMillis, measureMillis).millis();
        Object page = render.call();
        String text = page instanceof byte[] bytes ? new String(bytes, UTF_8) : page.toString();
        return new Timing(Integer.toString(text.replace("\n", "").hashCode()), millis).line();
    }

    private static Callable<?> jte(Path classes, boolean isBinary) {
        TemplateEngine compiler = TemplateEngine.create(
                new DirectoryCodeResolver(FOLDER.resolve("jte")),
                classes,
                ContentType.Html,
                null,
                "gg.jte.generated.precompiled");
        compiler.setBinaryStaticContent(isBinary);
        compiler.setTrimControlStructures(true);
        compiler.precompileAll();
        TemplateEngine engine = TemplateEngine.createPrecompiled(classes, ContentType.Html);
        Map<String, Object> data = Map.of("name", NAME, "items", JavaSite.items(ITEMS));
        if (isBinary) {
            return () -> {
                Utf8ByteOutput output = new Utf8ByteOutput();
                engine.render("page.jte", data, output);
                return output.toByteArray();
            };
        }
        return () -> {
            StringOutput output = new StringOutput();
            engine.render("page.jte", data, output);
            return output.toString();
        };
    }
}
