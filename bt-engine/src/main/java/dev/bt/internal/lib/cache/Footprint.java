package dev.bt.internal.lib.cache;

import dev.bt.internal.render.Markup;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;

/** Estimates the memory of a copied value, erring on the high side. Copying has bounded its size and depth. */
final class Footprint {
    private static final int SLOT = 16;
    private static final int HEADER = 64;
    private static final int KEY = 32;

    private Footprint() {}

    static long of(Object value) {
        long bytes = HEADER;
        if (value instanceof Number || value instanceof Boolean || value instanceof Nil) {
            return 0;
        } else if (value instanceof CharSequence text) {
            bytes += (long) Character.BYTES * text.length();
        } else if (value instanceof Markup.Holder holder) {
            bytes += of(holder.markup());
        } else if (value instanceof Bytes binary) {
            bytes += binary.data().length;
        } else if (value instanceof BtArray array) {
            for (int i = 0; i < array.size(); i++) {
                bytes += SLOT + of(array.get(i));
            }
        } else if (value instanceof BtObject object) {
            for (int i = 0; i < object.size(); i++) {
                bytes += SLOT + KEY + of(object.keyAt(i)) + of(object.valueAt(i));
            }
        } else if (value instanceof LibraryValue library) {
            bytes += of(library.text());
        }
        return bytes;
    }
}
