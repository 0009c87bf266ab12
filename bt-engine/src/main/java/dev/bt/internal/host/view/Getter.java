package dev.bt.internal.host.view;

import org.jspecify.annotations.Nullable;

/** Reads one property of the objects of one class. */
interface Getter {
    @Nullable
    Object read(Object target) throws Throwable;
}
