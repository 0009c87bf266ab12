package dev.bt.internal.lib.csv;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of {@code parse} and {@code format}. */
record CsvOptions(
        @Nullable Character separator,
        @Nullable List<String> columns,
        boolean header,
        boolean bom,
        Treatment units,
        Treatment totals) {
    /** What becomes of a row that seems to be no data. */
    enum Treatment {
        THROW,
        SKIP,
        KEEP
    }

    static CsvOptions of(@Nullable BtObject given, String method, String known) {
        BtObject options = given != null ? given : new BtObject();
        OptionKeys.of(known).check(options, method + "()");
        Object header = options.getOrEmpty("header");
        return new CsvOptions(
                separator(options.getOrEmpty("separator")),
                columns(options.getOrEmpty("columns")),
                header instanceof Nil || Values.isTruthy(header),
                Values.isTruthy(options.getOrEmpty("bom")),
                treatment(options, "units"),
                treatment(options, "totals"));
    }

    private static Treatment treatment(BtObject options, String name) {
        return switch (options.textOr(name, "")) {
            case "" -> Treatment.THROW;
            case "skip" -> Treatment.SKIP;
            case "keep" -> Treatment.KEEP;
            default -> throw new Fault("'" + name + "' must be 'skip' or 'keep'");
        };
    }

    private static @Nullable Character separator(Object value) {
        if (value instanceof Nil) {
            return null;
        }
        String text = Values.text(value);
        if (text.length() != 1 || "\"\r\n".contains(text)) {
            throw new Fault("'separator' must be one character, and no quote or line break");
        }
        return text.charAt(0);
    }

    private static @Nullable List<String> columns(Object value) {
        if (value instanceof Nil) {
            return null;
        }
        if (!(value instanceof BtArray array) || array.size() == 0) {
            throw new Fault("'columns' must be an Array of at least one name");
        }
        List<String> names = Arrays.stream(array.toArray()).map(Values::text).toList();
        if (new HashSet<>(names).size() < names.size()) {
            throw new Fault("'columns' holds a name twice");
        }
        return names;
    }
}
