package dev.bt.internal.lib;

import dev.bt.internal.lib.array.ArrayCallbacks;
import dev.bt.internal.lib.array.ArrayChanges;
import dev.bt.internal.lib.array.ArrayMethods;
import dev.bt.internal.lib.array.ArrayOrdering;
import dev.bt.internal.lib.array.ObjectCallbacks;
import dev.bt.internal.lib.array.ObjectMethods;
import dev.bt.internal.lib.base64.Base64Value;
import dev.bt.internal.lib.bytes.BytesConstructor;
import dev.bt.internal.lib.bytes.BytesMethods;
import dev.bt.internal.lib.core.Control;
import dev.bt.internal.lib.core.Conversions;
import dev.bt.internal.lib.core.Introspection;
import dev.bt.internal.lib.core.Loading;
import dev.bt.internal.lib.core.Log;
import dev.bt.internal.lib.core.Waiting;
import dev.bt.internal.lib.crypto.Crypto;
import dev.bt.internal.lib.csv.Csv;
import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.DecimalConstructor;
import dev.bt.internal.lib.decimal.DecimalMethods;
import dev.bt.internal.lib.decimal.NumberRounding;
import dev.bt.internal.lib.fs.Fs;
import dev.bt.internal.lib.fs.FsWriting;
import dev.bt.internal.lib.html.Html;
import dev.bt.internal.lib.math.MathObject;
import dev.bt.internal.lib.md5.Md5;
import dev.bt.internal.lib.modbus.Modbus;
import dev.bt.internal.lib.modbus.ModbusClient;
import dev.bt.internal.lib.path.PathValue;
import dev.bt.internal.lib.regex.Regex;
import dev.bt.internal.lib.regex.SearchMethods;
import dev.bt.internal.lib.text.NumberMethods;
import dev.bt.internal.lib.text.StringMethods;
import dev.bt.internal.lib.url.Url;
import dev.bt.internal.lib.validate.Validation;
import dev.bt.spi.LibraryModule;
import java.util.List;

/** The built-ins that have no settings. The most used come first, since a name is looked for class by class. */
public final class CoreModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(
                // Global functions and the methods of the core types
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
                Log.class,
                // Modules that compute, and files
                MathObject.class,
                DateValue.class,
                DecimalConstructor.class,
                DecimalMethods.class,
                NumberRounding.class,
                Html.class,
                Fs.class,
                FsWriting.class,
                Url.class,
                Validation.class,
                Crypto.class,
                Md5.class,
                Base64Value.class,
                BytesConstructor.class,
                BytesMethods.class,
                PathValue.class,
                Csv.class,
                Modbus.class,
                ModbusClient.class);
    }
}
