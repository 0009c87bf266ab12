package dev.bt.internal.lib.modbus;

import dev.bt.internal.exec.Run;
import org.jspecify.annotations.Nullable;

/** The way to some devices. One script at a time uses it, and it opens itself again after a failure. */
interface Wire extends AutoCloseable {
    /**
     * Sends a request and gives its reply, or null if none came in time. Only a read is ever sent twice.
     *
     * @throws Thrown if the line itself fails
     */
    byte @Nullable [] exchange(ModbusRequest request, ModbusTarget target, Run run);

    /** Releases the port or socket until the next request. */
    @Override
    void close();
}
