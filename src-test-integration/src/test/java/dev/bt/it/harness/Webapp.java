package dev.bt.it.harness;

import dev.bt.testing.Folders;
import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.catalina.Context;

/**
 * Describes a webapp with BT installed. It can be started any number of times, each time in a fresh folder.
 *
 * <pre>{@code
 * try (Site site = Webapp.of("main.bt", "print 6 * 7").setting("BT_IO_TIMEOUT_MS", 200).start()) {
 *     assertThat(site.get("/main.bt").body()).isEqualTo("42");
 * }
 * }</pre>
 */
public final class Webapp {
    private final List<Consumer<Path>> contents = new ArrayList<>();

    /** Many tests leave endless work behind, which a stop need not wait for. */
    private final Map<String, String> settings = new HashMap<>(Map.of("BT_DRAIN_TIMEOUT_MS", "0"));

    private final List<String> functionClasses = new ArrayList<>();
    private final List<String> initializerClasses = new ArrayList<>();
    private String contextPath = "";
    private Consumer<Object> tuning = context -> {};

    public static Webapp of(String path, String text) {
        return new Webapp().file(path, text);
    }

    public Webapp file(String path, String text) {
        contents.add(root -> Folders.write(root.resolve(path), text));
        return this;
    }

    public Webapp file(String path, byte[] content) {
        contents.add(root -> Folders.write(root.resolve(path), content));
        return this;
    }

    public Webapp copyOf(Path folder) {
        contents.add(root -> Folders.copy(folder, root));
        return this;
    }

    public Webapp setting(String name, Object value) {
        settings.put(name, value.toString());
        return this;
    }

    /** Such as {@code /shop}. The site's clients put it before every path. */
    public Webapp contextPath(String path) {
        contextPath = path;
        return this;
    }

    /** Hands the filter a public class of host-defined functions. */
    public Webapp functions(Class<?> type) {
        functionClasses.add(type.getName());
        return this;
    }

    /**
     * Adds the host's own servlets and filters, after BT's. The class is public, since each container loads it anew.
     */
    public Webapp host(Class<? extends ServletContainerInitializer> initializer) {
        initializerClasses.add(initializer.getName());
        return this;
    }

    /** Adjusts the context, or what holds it, before the start. For {@link Container#TOMCAT_11} only. */
    public Webapp tomcat(Consumer<Context> adjustment) {
        tuning = tuning.andThen(context -> adjustment.accept((Context) context));
        return this;
    }

    public Site start() {
        return start(Container.TOMCAT_11);
    }

    /** Throws an {@link IllegalStateException} if the webapp refuses to start */
    public Site start(Container container) {
        Path home = Folders.temporary();
        Path root = home.resolve("site");
        Path work = home.resolve("work");
        try {
            Files.createDirectory(root);
            contents.forEach(content -> content.accept(root));
            Launcher.Running running = container.start(new Deployment(
                    root, work, contextPath, Map.copyOf(settings), functionClasses, initializerClasses, tuning));
            return new Site(running, home, root, contextPath);
        } catch (Exception e) {
            Folders.delete(home);
            throw new IllegalStateException("The webapp did not start on " + container, e);
        }
    }
}
