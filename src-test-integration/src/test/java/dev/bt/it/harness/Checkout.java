package dev.bt.it.harness;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the build leaves what these tests run. */
public final class Checkout {
    public static final Path ROOT = findRoot();

    private Checkout() {}

    public static Path cliJar() {
        return built("bt-cli/target/bt.jar");
    }

    public static Path allInOneJar() {
        return built("bt-servlet/target/bt-servlet-all.jar");
    }

    public static Path sampleWar() {
        return built("bt-war-sample/target/bt-sample.war");
    }

    public static Path sampleSite() {
        return ROOT.resolve("bt-war-sample/src/main/webapp");
    }

    /** A jar or a distribution that the build fetched but keeps off the class path. */
    public static Path fetched(String name) {
        return built("src-test-integration/target/containers/" + name);
    }

    public static Path built(String path) {
        Path file = ROOT.resolve(path);
        if (!Files.exists(file)) {
            throw new IllegalStateException(path + " has not been built; run ./mvnw verify");
        }
        return file;
    }

    private static Path findRoot() {
        for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("src-test-integration"))) {
                return folder;
            }
        }
        throw new IllegalStateException("These tests run from inside the checkout");
    }
}
