package dev.bt.servlet.internal;

import dev.bt.servlet.internal.host.Framework;
import dev.bt.servlet.internal.host.HostOffers;
import dev.bt.servlet.internal.route.Layout;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Settings;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.SessionCookieConfig;
import jakarta.servlet.SessionTrackingMode;
import jakarta.servlet.http.HttpServletMapping;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a webapp's code has asked of BT.
 *
 * @param settings values that win over {@code web.xml}
 */
public record Installation(Map<String, String> settings, List<Class<?>> hostFunctions, HostOffers offers) {
    private static final String SERVLET_NAME = "dev.bt.scripts";

    public Installation {
        settings = Map.copyOf(settings);
        hostFunctions = List.copyOf(hostFunctions);
    }

    /** The settings in force, given a filter's init parameters. */
    public Settings settings(Map<String, String> initParameters, ServletContext context) {
        Map<String, String> explicit = new HashMap<>();
        for (String name : Collections.list(context.getInitParameterNames())) {
            explicit.put(name, context.getInitParameter(name));
        }
        explicit.putAll(initParameters);
        explicit.putAll(Framework.of(context).settings());
        explicit.putAll(settings);
        return WebModule.ENGINE.settings(explicit, System.getenv());
    }

    /** Whether the servlet that runs scripts is the one that a dispatch leads to. */
    static boolean isOurs(@Nullable HttpServletMapping mapping) {
        return mapping != null && SERVLET_NAME.equals(mapping.getServletName());
    }

    /** Registers the servlet unless that has been done, and gives it the URL patterns that it still lacks. */
    public static void mapServlet(Settings settings, ServletContext context) {
        ServletRegistration servlet = context.getServletRegistration(SERVLET_NAME);
        if (servlet == null) {
            servlet = addServlet(settings, context);
        }
        for (String pattern : new Layout(settings).servletPatterns()) {
            if (!servlet.getMappings().contains(pattern)
                    && !servlet.addMapping(pattern).isEmpty()) {
                throw new BadSetting("BT needs the URL pattern " + pattern + ", but another servlet has it; remove that"
                        + " mapping or set " + WebSettings.WEB_PREFIX.key());
            }
        }
    }

    private static ServletRegistration addServlet(Settings settings, ServletContext context) {
        ServletRegistration.Dynamic servlet = context.addServlet(SERVLET_NAME, new ScriptServlet());
        servlet.setAsyncSupported(true);
        // We parse forms ourselves. This is for a host's filter that asks for a parameter before we run.
        int bodyLimit = settings.number(WebSettings.WEB_REQUEST_BODY_LIMIT);
        servlet.setMultipartConfig(new MultipartConfigElement("", bodyLimit, bodyLimit, 0));
        return servlet;
    }

    /** In a site of its own, no host is there to make the session cookie safe. */
    public static void secureSessions(ServletContext context) {
        context.setSessionTrackingModes(EnumSet.of(SessionTrackingMode.COOKIE));
        SessionCookieConfig cookie = context.getSessionCookieConfig();
        cookie.setHttpOnly(true);
        if (cookie.getAttribute("SameSite") == null) {
            cookie.setAttribute("SameSite", "Lax");
        }
    }
}
