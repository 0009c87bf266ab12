package dev.bt.servlet;

import dev.bt.engine.HostContext;
import dev.bt.servlet.internal.Installation;
import dev.bt.servlet.internal.Webapp;
import dev.bt.servlet.internal.host.HostOffers;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Settings;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.Registration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Adds BT to a webapp. With the jar in the webapp it registers itself. Declare it in {@code web.xml} to give it
 * settings as {@code init-param}s, or call {@link #install} from code.
 *
 * <p>The filter only keeps script sources and private files from being served. Scripts run in a servlet that is
 * registered with it, so the host's constraints and filters always come first.
 */
public final class BtFilter implements Filter {
    private static final String NAME = "dev.bt.filter";
    private static final String INSTALLATION = Installation.class.getName();

    private final Installation installation;

    /** Null before start-up, and for good if the host has added a filter of its own after we registered this one. */
    private @Nullable Webapp webapp;

    /** A filter that takes its settings from {@code web.xml}, system properties and the environment. */
    public BtFilter() {
        this(Map.of(), List.of());
    }

    /**
     * A filter with settings and functions of the host's choosing.
     *
     * @param settings values by name, such as {@code BT_IO_TIMEOUT_MS}; they win over every other source
     * @param hostFunctions public classes whose {@code @Builtin} members scripts may call
     */
    public BtFilter(Map<String, String> settings, List<Class<?>> hostFunctions) {
        this.installation = new Installation(settings, hostFunctions, new HostOffers());
    }

    /**
     * Makes an object a global, whose public methods scripts may call from many threads at once. The context attribute
     * {@code dev.bt.object.NAME} does the same. Like {@link #dataSource} and {@link #context}, call it before the filter
     * starts.
     */
    public BtFilter object(String name, Object object) {
        installation.offers().addObject(name, object);
        return this;
    }

    /** Sets the database that scripts know as {@code db}. BT never closes it. */
    public BtFilter dataSource(DataSource pool) {
        installation.offers().setDataSource(pool);
        return this;
    }

    /** Adds a hook that carries context from the container's thread to the script's. */
    public BtFilter context(HostContext hook) {
        installation.offers().addContext(hook);
        return this;
    }

    /**
     * Registers this filter and its servlet. It replaces the automatic registration, before or after that happens.
     *
     * @param context a context that is starting, as a container initializer receives it
     * @throws IllegalArgumentException if a setting is bad; the message says what would work
     */
    public void install(ServletContext context) {
        context.setAttribute(INSTALLATION, installation);
        register(context);
    }

    /** Completes the filter that {@code web.xml} declares, or else adds this one. */
    void register(ServletContext context) {
        FilterRegistration filter = declared(context);
        if (filter == null) {
            filter = Objects.requireNonNullElseGet(
                    context.getFilterRegistration(NAME), () -> context.addFilter(NAME, this));
        }
        if (filter instanceof Registration.Dynamic changeable) {
            changeable.setAsyncSupported(true);
        }
        // A narrower mapping would let other spellings of a script's URL reach the container's file servlet.
        filter.addMappingForUrlPatterns(EnumSet.allOf(DispatcherType.class), false, "/*");
        Settings settings = inForce(context).settings(filter.getInitParameters(), context);
        Installation.mapServlet(settings, context);
        if (settings.isOn(WebSettings.WEB_SITE)) {
            Installation.secureSessions(context);
        }
    }

    private static @Nullable FilterRegistration declared(ServletContext context) {
        for (FilterRegistration filter : context.getFilterRegistrations().values()) {
            if (BtFilter.class.getName().equals(filter.getClassName())
                    && !filter.getName().equals(NAME)) {
                return filter;
            }
        }
        return null;
    }

    private Installation inForce(ServletContext context) {
        return context.getAttribute(INSTALLATION) instanceof Installation installed ? installed : installation;
    }

    @Override
    public void init(FilterConfig config) throws ServletException {
        ServletContext context = config.getServletContext();
        if (config.getFilterName().equals(NAME) && declared(context) != null) {
            return;
        }
        Map<String, String> parameters = new HashMap<>();
        for (String name : Collections.list(config.getInitParameterNames())) {
            parameters.put(name, config.getInitParameter(name));
        }
        try {
            Installation chosen = inForce(context);
            Settings settings = chosen.settings(parameters, context);
            mapServletLate(settings, context);
            webapp = Webapp.start(context, settings, chosen);
        } catch (BadSetting e) {
            throw new ServletException(e.getMessage());
        } catch (IOException e) {
            throw new ServletException("BT cannot prepare the site's files: " + e, e);
        }
    }

    /** There is only something to do if no initializer has run, and not every container still allows it. */
    private static void mapServletLate(Settings settings, ServletContext context) throws ServletException {
        try {
            Installation.mapServlet(settings, context);
        } catch (IllegalStateException | UnsupportedOperationException tooLate) {
            throw new ServletException(
                    "BT cannot register its servlet. Let the container run the jar's initializer"
                            + " (list the fragment 'bt' in <absolute-ordering>), or call BtFilter.install",
                    tooLate);
        }
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (webapp != null
                && request instanceof HttpServletRequest http
                && response instanceof HttpServletResponse reply) {
            webapp.dispatcher().guard(http, reply, chain);
        } else {
            chain.doFilter(request, response);
        }
    }

    @Override
    public void destroy() {
        if (webapp != null) {
            webapp.close();
        }
    }
}
