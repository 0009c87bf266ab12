package dev.bt.it.harness;

import dev.bt.servlet.BtFilter;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Installs BT and then the host's own parts, from inside the container's class loader. */
record Installer(Deployment deployment) implements ServletContainerInitializer {
    @Override
    public void onStartup(@Nullable Set<Class<?>> unused, ServletContext context) throws ServletException {
        try {
            List<Class<?>> functions = new ArrayList<>();
            for (String name : deployment.functionClasses()) {
                functions.add(Class.forName(name));
            }
            new BtFilter(deployment.settings(), functions).install(context);
            for (String name : deployment.initializerClasses()) {
                Class.forName(name)
                        .asSubclass(ServletContainerInitializer.class)
                        .getConstructor()
                        .newInstance()
                        .onStartup(Set.of(), context);
            }
        } catch (ReflectiveOperationException e) {
            throw new ServletException(e);
        }
    }
}
