package dev.bt.servlet.boot;

import dev.bt.servlet.internal.Dispatcher;
import dev.bt.servlet.internal.Webapp;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.MediaType;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.ViewResolver;

/** Resolves the view name {@code items} to {@code _views/items.bt} if the site has that file, and otherwise passes. */
final class BtViewResolver implements ViewResolver, Ordered {
    /** Before those of Thymeleaf and JSP, which claim every name, and before Boot's own error view. */
    private static final int ORDER = Ordered.LOWEST_PRECEDENCE - 20;

    private record ScriptView(Dispatcher dispatcher, String path) implements View {
        @Override
        public String getContentType() {
            return MediaType.TEXT_HTML_VALUE;
        }

        @Override
        public void render(@Nullable Map<String, ?> model, HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            Map<String, @Nullable Object> globals = new LinkedHashMap<>();
            if (request.getAttribute(View.PATH_VARIABLES) instanceof Map<?, ?> variables) {
                variables.forEach((name, value) -> globals.put(name.toString(), value));
            }
            if (model != null) {
                globals.putAll(model);
            }
            dispatcher.render(path, globals, request, response);
        }
    }

    private final WebApplicationContext application;

    BtViewResolver(WebApplicationContext application) {
        this.application = application;
    }

    static String pathOf(String name) {
        return (name.startsWith("/") ? "/_views" : "/_views/") + name + ".bt";
    }

    @Override
    public @Nullable View resolveViewName(String name, Locale locale) {
        if (name.indexOf(':') >= 0) {
            return null;
        }
        String path = pathOf(name);
        return Webapp.in(application.getServletContext())
                .map(Webapp::dispatcher)
                .filter(dispatcher -> dispatcher.hasView(path))
                .map(dispatcher -> new ScriptView(dispatcher, path))
                .orElse(null);
    }

    @Override
    public int getOrder() {
        return ORDER;
    }
}
