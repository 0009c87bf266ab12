package dev.bt.servlet.boot;

import dev.bt.engine.HostContext;
import jakarta.persistence.EntityManagerFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.orm.jpa.EntityManagerFactoryUtils;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.support.OpenEntityManagerInViewInterceptor;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Lets a script follow lazy relations. A view gets the EntityManager that is open for its controller. A page has no
 * controller, so it gets one of its own if the application opens one for controllers ({@code spring.jpa.open-in-view}).
 */
final class EntityManagerHook implements HostContext, CallerBound {
    private final List<EntityManagerFactory> factories;
    private final List<EntityManagerFactory> openedInView;

    EntityManagerHook(
            ObjectProvider<EntityManagerFactory> factories,
            ObjectProvider<OpenEntityManagerInViewInterceptor> interceptors) {
        this.factories = factories.stream().toList();
        this.openedInView = interceptors.stream()
                .map(OpenEntityManagerInViewInterceptor::getEntityManagerFactory)
                .toList();
    }

    @Override
    public boolean isOpenOnThisThread() {
        return factories.stream().anyMatch(TransactionSynchronizationManager::hasResource);
    }

    @Override
    public Captured capture() {
        Map<EntityManagerFactory, Object> open = new HashMap<>();
        for (EntityManagerFactory factory : factories) {
            Object holder = TransactionSynchronizationManager.getResource(factory);
            if (holder != null) {
                open.put(factory, holder);
            }
        }
        return () -> restore(open);
    }

    private Scope restore(Map<EntityManagerFactory, Object> open) {
        Map<EntityManagerFactory, EntityManagerHolder> own = new HashMap<>();
        for (EntityManagerFactory factory : openedInView) {
            if (!open.containsKey(factory)) {
                own.computeIfAbsent(factory, same -> new EntityManagerHolder(factory.createEntityManager()));
            }
        }
        open.forEach(TransactionSynchronizationManager::bindResource);
        own.forEach(TransactionSynchronizationManager::bindResource);
        return () -> {
            open.keySet().forEach(TransactionSynchronizationManager::unbindResourceIfPossible);
            own.keySet().forEach(TransactionSynchronizationManager::unbindResourceIfPossible);
            own.values().forEach(holder -> EntityManagerFactoryUtils.closeEntityManager(holder.getEntityManager()));
        };
    }
}
