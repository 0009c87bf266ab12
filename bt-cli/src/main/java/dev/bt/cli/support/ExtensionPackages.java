package dev.bt.cli.support;

import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/** The {@code extensions/*.bts} of a project that was written for the reference runtime. */
public final class ExtensionPackages {
    private ExtensionPackages() {}

    /** Every {@code bt run} passes through here, so it uses only classes that the JVM has loaded already. */
    public static void warnIfIn(Path project) {
        String[] names = project.resolve("extensions").toFile().list();
        if (names == null) {
            return;
        }
        Set<String> packages = new TreeSet<>();
        for (String name : names) {
            if (name.endsWith(".bts")) {
                packages.add("extensions/" + name);
            }
        }
        if (!packages.isEmpty()) {
            System.err.println("bt: extension packages are not loaded: " + String.join(", ", packages)
                    + ". sqlite() is built in, and host functions written in Java can replace the others.");
        }
    }
}
