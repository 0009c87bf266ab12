package dev.bt.spi;

import dev.bt.spi.value.Fault;

/** Stops a run whose deadline has passed or whose waiter has gone. */
public final class Cancelled extends Fault {
    private static final long serialVersionUID = 1;

    public Cancelled(String reason) {
        super(reason, null, true);
    }
}
