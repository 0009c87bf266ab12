package dev.bt.internal.host.call;

import dev.bt.internal.host.view.JavaBacked;
import dev.bt.internal.host.view.JavaView;
import dev.bt.spi.value.MethodTable;
import org.jspecify.annotations.Nullable;

/** An object that the host has named. Scripts may call its public methods, and read it as they do a view. */
public final class HostObject extends JavaBacked {
    private final HostMethods methods;

    /** @throws IllegalArgumentException if scripts must not have such an object */
    public HostObject(Object target) {
        super(target);
        this.methods = HostMethods.of(target.getClass());
    }

    @Override
    public MethodTable methods() {
        return methods;
    }

    @Override
    public @Nullable Object property(String name) {
        return JavaView.of(target()).property(name);
    }

    @Override
    public UnknownName unknownName() {
        return UnknownName.EMPTY_WITHOUT_METHODS;
    }
}
