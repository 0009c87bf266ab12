package dev.bt.lib;

import dev.bt.lib.base64.Base64Value;
import dev.bt.lib.bytes.BytesConstructor;
import dev.bt.lib.bytes.BytesMethods;
import dev.bt.lib.crypto.Crypto;
import dev.bt.lib.date.DateValue;
import dev.bt.lib.fs.Fs;
import dev.bt.lib.html.Html;
import dev.bt.lib.math.MathObject;
import dev.bt.lib.md5.Md5;
import dev.bt.lib.modbus.Modbus;
import dev.bt.lib.path.PathValue;
import dev.bt.lib.url.Url;
import java.util.List;

/** The library modules that compute, and files. */
public final class ModuleLibrary {
    public static final List<Class<?>> CLASSES = List.of(
            MathObject.class,
            DateValue.class,
            Html.class,
            Fs.class,
            Url.class,
            Crypto.class,
            Md5.class,
            Base64Value.class,
            BytesConstructor.class,
            BytesMethods.class,
            PathValue.class,
            Modbus.class);

    private ModuleLibrary() {}
}
