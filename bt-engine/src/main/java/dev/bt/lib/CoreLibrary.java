package dev.bt.lib;

import dev.bt.lib.array.ArrayCallbacks;
import dev.bt.lib.array.ArrayChanges;
import dev.bt.lib.array.ArrayMethods;
import dev.bt.lib.array.ArrayOrdering;
import dev.bt.lib.array.ObjectCallbacks;
import dev.bt.lib.array.ObjectMethods;
import dev.bt.lib.core.Control;
import dev.bt.lib.core.Conversions;
import dev.bt.lib.core.Introspection;
import dev.bt.lib.core.Loading;
import dev.bt.lib.core.Log;
import dev.bt.lib.core.Waiting;
import dev.bt.lib.regex.Regex;
import dev.bt.lib.regex.SearchMethods;
import dev.bt.lib.text.NumberMethods;
import dev.bt.lib.text.StringMethods;
import java.util.List;

/** The global functions and the methods of the core types. */
public final class CoreLibrary {
    /** The most used come first, since a name is looked for class by class. */
    public static final List<Class<?>> CLASSES = List.of(
            Conversions.class,
            Loading.class,
            StringMethods.class,
            ArrayMethods.class,
            ArrayChanges.class,
            ArrayCallbacks.class,
            ObjectMethods.class,
            SearchMethods.class,
            NumberMethods.class,
            Control.class,
            ArrayOrdering.class,
            ObjectCallbacks.class,
            Regex.class,
            Introspection.class,
            Waiting.class,
            Log.class);

    private CoreLibrary() {}
}
