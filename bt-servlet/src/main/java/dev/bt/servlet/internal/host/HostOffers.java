package dev.bt.servlet.internal.host;

import dev.bt.engine.HostContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What a host hands to its scripts. It is complete when the host is ready. */
public final class HostOffers {
    final Map<String, Object> objects = new LinkedHashMap<>();
    final List<Object> functionOwners = new ArrayList<>();
    final List<HostContext> contexts = new ArrayList<>();

    @Nullable
    DataSource dataSource;

    private boolean isTaken;

    public void addObject(String name, Object object) {
        requireOpen();
        Object earlier = objects.putIfAbsent(name, Objects.requireNonNull(object, name));
        if (earlier != null && earlier != object) {
            throw new IllegalArgumentException("two objects are named '" + name + "'");
        }
    }

    /** Offers the {@code @Builtin} instance methods of an object. */
    public void addFunctions(Object owner) {
        requireOpen();
        functionOwners.add(owner);
    }

    public void addContext(HostContext hook) {
        requireOpen();
        contexts.add(hook);
    }

    public boolean hasDataSource() {
        return dataSource != null;
    }

    public void setDataSource(DataSource pool) {
        requireOpen();
        dataSource = pool;
    }

    void markTaken() {
        isTaken = true;
    }

    private void requireOpen() {
        if (isTaken) {
            throw new IllegalStateException("the BT filter has already started");
        }
    }
}
