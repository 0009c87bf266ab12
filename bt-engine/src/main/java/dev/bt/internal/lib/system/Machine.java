package dev.bt.internal.lib.system;

import java.io.File;
import java.util.Locale;

/** Facts about the system, under the names that scripts know. */
public final class Machine {
    public static final boolean IS_WINDOWS = File.separatorChar == '\\';

    static final String OS = os();
    static final String FAMILY = IS_WINDOWS ? "windows" : "unix";
    static final String ARCH = arch();
    static final String EXE_EXTENSION = IS_WINDOWS ? ".exe" : "";
    static final String LIBRARY_EXTENSION = IS_WINDOWS ? ".dll" : OS.equals("macos") ? ".dylib" : ".so";
    static final long POINTER_WIDTH = Long.getLong("sun.arch.data.model", 64);

    private Machine() {}

    static long threads() {
        return Runtime.getRuntime().availableProcessors();
    }

    private static String os() {
        String name = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        return IS_WINDOWS ? "windows" : name.startsWith("mac") ? "macos" : name;
    }

    private static String arch() {
        String name = System.getProperty("os.arch", "");
        return switch (name) {
            case "amd64" -> "x86_64";
            case "i386" -> "x86";
            default -> name;
        };
    }
}
