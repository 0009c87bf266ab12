package dev.bt.servlet;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** Adds BT to a webapp. */
public final class BtFilter implements Filter {
    private final Map<String, String> settings;
    private final List<Class<?>> hostFunctions;

    /** A filter that takes its settings from {@code web.xml}, system properties and the environment. */
    public BtFilter() {
        this(Map.of(), List.of());
    }

    /**
     * @param settings values by name, such as {@code BT_IO_TIMEOUT_MS}; they win over every other source. {@code
     *     BT_WEB_SITE=on} makes the webapp a site of its own, which publishes only web assets.
     * @param hostFunctions public classes whose {@code @Builtin} members scripts may call
     */
    public BtFilter(Map<String, String> settings, List<Class<?>> hostFunctions) {
        this.settings = Map.copyOf(settings);
        this.hostFunctions = List.copyOf(hostFunctions);
    }

    /** Registers this filter and its servlet with a context that is starting, as from a container initializer. */
    public void install(ServletContext context) {
        FilterRegistration.Dynamic filter = context.addFilter("bt", this);
        filter.setInitParameters(settings);
        filter.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), false, "/*");
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        chain.doFilter(request, response);
    }
}
