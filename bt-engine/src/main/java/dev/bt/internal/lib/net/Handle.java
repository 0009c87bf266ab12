package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Run;
import dev.bt.spi.value.LibraryValue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A socket or server that a run holds until it closes it or ends. */
abstract class Handle extends LibraryValue {
    /** The open handles of one run. The socket thread adds the connections that it accepts. */
    static final class Owner implements AutoCloseable {
        private final Set<Handle> open = ConcurrentHashMap.newKeySet();
        private volatile boolean hasEnded;

        static Owner of(Run run) {
            return run.resources().local(Owner.class, ignored -> new Owner());
        }

        @Override
        public void close() {
            hasEnded = true;
            open.forEach(Handle::release);
        }
    }

    private final String protocol;
    private final String address;
    private final Owner owner;
    private final AtomicBoolean isClosed = new AtomicBoolean();

    Handle(String protocol, String address, Owner owner) {
        this.protocol = protocol;
        this.address = address;
        this.owner = owner;
    }

    /** Frees what the handle stands for. It is called once, on any thread. */
    abstract void dispose();

    /** Hands a finished handle to its run. */
    final void adopt() {
        owner.open.add(this);
        if (owner.hasEnded) {
            release();
        }
    }

    final boolean release() {
        if (isClosed.compareAndSet(false, true)) {
            owner.open.remove(this);
            dispose();
        }
        return true;
    }

    final boolean isClosed() {
        return isClosed.get();
    }

    final String address() {
        return address;
    }

    @Override
    public final @Nullable Object property(String name) {
        return name.equals("type") ? protocol : name.equals("addr") ? address : null;
    }

    @Override
    public final UnknownName unknownName() {
        return UnknownName.EMPTY;
    }
}
