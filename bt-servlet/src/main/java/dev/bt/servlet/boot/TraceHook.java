package dev.bt.servlet.boot;

import dev.bt.engine.HostContext;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.ObjectProvider;

/** Carries Micrometer's current observation, and with it the span of a trace. */
final class TraceHook implements HostContext {
    private final ObservationRegistry registry;

    TraceHook(ObjectProvider<ObservationRegistry> registries) {
        registry = registries.getIfUnique(() -> ObservationRegistry.NOOP);
    }

    @Override
    public Captured capture() {
        Observation current = registry.isNoop() ? null : registry.getCurrentObservation();
        return () -> current == null ? () -> {} : current.openScope()::close;
    }
}
