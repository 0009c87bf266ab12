package dev.bt.lib;

import dev.bt.lib.html.Html;
import java.util.List;

/** The library modules that compute, and files. */
public final class ModuleLibrary {
    public static final List<Class<?>> CLASSES = List.of(Html.class);

    private ModuleLibrary() {}
}
