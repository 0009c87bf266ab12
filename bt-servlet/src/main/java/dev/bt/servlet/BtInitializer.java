package dev.bt.servlet;

import dev.bt.spi.BadSetting;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes {@code .bt} pages work in any webapp that has the jar. The container finds it by itself. */
public final class BtInitializer implements ServletContainerInitializer {
    /** For the container. */
    public BtInitializer() {}

    @Override
    public void onStartup(@Nullable Set<Class<?>> unused, ServletContext context) throws ServletException {
        try {
            new BtFilter().register(context);
        } catch (BadSetting e) {
            throw new ServletException(e.getMessage());
        }
    }
}
