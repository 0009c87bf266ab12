package dev.bt.it.install.host;

import dev.bt.annot.Builtin;
import dev.bt.engine.HostFunctions;

/** What the host offers to its scripts. */
public final class ShopFunctions implements HostFunctions {
    @Builtin(name = "with_tax", doc = "A price in cents, plus a fifth.")
    public static long withTax(long cents) {
        return cents + cents / 5;
    }
}
