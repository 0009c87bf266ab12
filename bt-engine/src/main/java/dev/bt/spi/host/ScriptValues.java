package dev.bt.spi.host;

import dev.bt.internal.exec.BoundMethod;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.fs.Fs;
import dev.bt.internal.lib.json.JsonReader;
import dev.bt.internal.render.Markup;
import dev.bt.internal.render.Output;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.FormFields;
import dev.bt.internal.value.FunctionValue;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Values;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads script values. An Int is a {@code Long}, a Float a {@code Double} and a Bool a {@code Boolean}. A
 * {@code String} is a String, though a String has other forms too.
 */
public final class ScriptValues {
    private ScriptValues() {}

    public static ScriptObject newObject() {
        return new BtObject();
    }

    public static ScriptArray newArray() {
        return new BtArray();
    }

    public static ScriptArray arrayOf(List<?> values) {
        return BtArray.copyOf(values);
    }

    /** A Bytes value that takes the array over. */
    public static Object bytes(byte[] data) {
        return new Bytes(data);
    }

    /** A Decimal. {@link LibraryValue#asNumber} reads it. */
    public static Object decimal(BigDecimal value) {
        return Decimal.of(value);
    }

    /** What {@code fs(path)} gives. */
    public static Object file(Path path) {
        return new Fs(path);
    }

    /**
     * The fields of a form or query, over each of which {@code for} runs once for each value.
     *
     * @param keepsLast whether a repeated field shows only its last value, and is not an Array
     */
    public static ScriptObject formFields(Map<String, List<String>> received, boolean keepsLast) {
        return new FormFields(received, keepsLast);
    }

    /** A function that calls a built-in method of the receiver. */
    public static Object method(LibraryValue receiver, String name) {
        return new BoundMethod(receiver, name, false);
    }

    /** The global built-in of that name. */
    public static Object builtin(ScriptRuntime runtime, String name) {
        return Objects.requireNonNull(((Platform) runtime).builtins().global(name, false));
    }

    /** The one value that the text holds, or null if it is not valid JSON. */
    public static @Nullable Object parseJson(String text) {
        return JsonReader.parse(text);
    }

    /** As {@link #parseJson}, for text that the product wrote itself, whose Strings come back exactly as they were. */
    public static @Nullable Object parseOwnJson(String text) {
        return JsonReader.parseOwn(text);
    }

    /** A deep copy that another runtime may have. {@code what} names the value in the fault if there can be none. */
    public static Object copyForOtherRuntime(Object value, String what) {
        return Copier.copy(value, what);
    }

    public static String json(Object value) {
        return JsonWriter.compact(value);
    }

    /** Whether the value's text is one JSON document, as that of an array, an object or a result of {@code json} is. */
    public static boolean isJson(Object value) {
        return Output.isJson(value);
    }

    /** The content of a Bytes value, which nobody may change; null for any other value. */
    public static byte @Nullable [] bytesIn(Object value) {
        return value instanceof Bytes bytes ? bytes.data() : null;
    }

    public static boolean isString(Object value) {
        return Values.isString(value);
    }

    public static boolean isFunction(Object value) {
        return value instanceof FunctionValue;
    }

    /** What {@code type()} gives. */
    public static String typeName(Object value) {
        return Values.typeName(value);
    }

    /** What {@code string()} gives. */
    public static String text(Object value) {
        return Values.text(value);
    }

    /** The value's text in UTF-8, which the caller must not change. A rendered page is that already. */
    public static byte[] utf8(Object value) {
        byte[] ready = Markup.readyUtf8(value);
        return ready != null ? ready : text(value).getBytes(StandardCharsets.UTF_8);
    }

    /** What {@code int()} gives. */
    public static long toInt(Object value) {
        return Values.toInt(value);
    }

    /** What {@code bool()} gives. */
    public static boolean isTruthy(Object value) {
        return Values.isTruthy(value);
    }
}
