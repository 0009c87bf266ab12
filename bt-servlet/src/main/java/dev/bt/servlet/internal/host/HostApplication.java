package dev.bt.servlet.internal.host;

import dev.bt.engine.HostContext;
import dev.bt.spi.BadSetting;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.application.ApplicationSettings;
import dev.bt.spi.host.HostObjects;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import javax.sql.DataSource;

/** The application that a webapp's scripts live in: its objects, settings, context and error pages. */
public final class HostApplication {
    public static final HostApplication NONE = new HostApplication(Framework.NONE, false);

    private static final String OBJECT_ATTRIBUTE = "dev.bt.object.";

    private final Framework framework;
    private final boolean hasErrorPages;
    private volatile HostContext hooks = () -> () -> () -> {};

    public HostApplication(Framework framework, boolean hasErrorPages) {
        this.framework = framework;
        this.hasErrorPages = hasErrorPages;
    }

    /** Hands everything to the engine, or throws a {@link BadSetting} that says what cannot be. */
    public void open(HostOffers offers, ServletContext context, ScriptRuntime runtime) {
        offers.markTaken();
        try {
            offerObjects(offers, context, new HostObjects(runtime));
        } catch (IllegalArgumentException e) {
            throw new BadSetting(String.valueOf(e.getMessage()));
        }
        if (offers.dataSource != null) {
            runtime.share(DataSource.class, offers.dataSource);
        }
        runtime.share(ApplicationSettings.class, name -> {
            String property = framework.property(name);
            return property != null ? property : context.getInitParameter(name);
        });
        hooks = HostContext.withDefaults(offers.contexts);
    }

    private static void offerObjects(HostOffers offers, ServletContext context, HostObjects objects) {
        offers.objects.forEach((name, object) -> objects.add(notWeb(name), object));
        offers.functionOwners.forEach(objects::addFunctions);
        for (String attribute : Collections.list(context.getAttributeNames())) {
            if (attribute.startsWith(OBJECT_ATTRIBUTE)) {
                objects.checkName(notWeb(attribute.substring(OBJECT_ATTRIBUTE.length())));
            }
        }
        objects.findOthersWith(name -> context.getAttribute(OBJECT_ATTRIBUTE.concat(name)));
    }

    private static String notWeb(String name) {
        if (name.equals("web")) {
            throw new IllegalArgumentException("the name 'web' is taken; give the host's object another");
        }
        return name;
    }

    public Framework framework() {
        return framework;
    }

    public boolean hasErrorPages() {
        return hasErrorPages;
    }

    /** Called on the container's thread. */
    public RequestContext capture(HttpServletRequest request) {
        return new RequestContext(framework.capture(request), hooks.capture());
    }
}
