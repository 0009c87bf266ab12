package dev.bt.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.route.TemplateFiles;
import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.spi.Project;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.catalina.Context;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.util.URLEncoder;
import org.apache.catalina.webresources.DirResourceSet;
import org.apache.tomcat.util.security.Escape;

/** Answers the reads on a site's static route. It picks the file, and Tomcat's file servlet sends it. */
@SuppressWarnings("serial") // A filter is serializable only by its base class.
final class StaticFiles extends HttpFilter {
    private static final String NAME = "static-files";
    private static final String MOUNT = "/" + NAME;
    private static final String CHOSEN = StaticFiles.class.getName();

    private final StaticRoute route;

    /** Tomcat mounts only a folder that exists, and a script may make the static one later. */
    private final Path mounted;

    private StaticFiles(StaticRoute route) {
        this.route = route;
        Path existing = route.folder();
        while (!Files.isDirectory(existing)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        mounted = existing;
    }

    /** To be called before BT's filter is added, since that one must come second. */
    static void addTo(Context context, StaticRoute route) {
        StaticFiles files = new StaticFiles(route);
        context.getResources()
                .addPreResources(new DirResourceSet(context.getResources(), MOUNT, files.mounted.toString(), "/"));
        EmbeddedTomcat.addFileServlet(context, NAME, new DefaultServlet() {
            @Override
            protected String getRelativePath(HttpServletRequest request, boolean allowEmptyPath) {
                return (String) request.getAttribute(CHOSEN);
            }
        });
        context.addServletContainerInitializer(
                (classes, webapp) -> {
                    FilterRegistration.Dynamic filter = webapp.addFilter(NAME, files);
                    filter.setAsyncSupported(true);
                    filter.addMappingForUrlPatterns(null, false, "/*");
                },
                null);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
        String rest = route.rest(path);
        if (rest == null
                || !(request.getMethod().equals("GET") || request.getMethod().equals("HEAD"))) {
            chain.doFilter(request, response);
            return;
        }
        try {
            serve(route.folder().resolve(rest).normalize(), path, request, response);
        } catch (InvalidPathException e) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
        }
    }

    private void serve(Path target, String path, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        response.setHeader("X-Content-Type-Options", "nosniff");
        boolean isFolder = isPublic(target) && Files.isDirectory(target);
        Path file = isFolder ? target.resolve(route.index()) : target;
        if (isFolder && !path.endsWith("/")) {
            response.sendRedirect(URLEncoder.DEFAULT.encode(path + "/", UTF_8));
        } else if (isPublic(file) && Files.isRegularFile(file) && !TemplateFiles.isTemplate(file)) {
            if (route.cacheControl() != null) {
                response.setHeader("Cache-Control", route.cacheControl());
            }
            request.setAttribute(CHOSEN, MOUNT + "/" + Project.text(mounted.relativize(file)));
            getServletContext().getNamedDispatcher(NAME).forward(request, response);
        } else if (isFolder && route.lists()) {
            list(target, path, response);
        } else {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
        }
    }

    private boolean isPublic(Path file) {
        String name = "/" + Project.text(route.folder().relativize(file));
        return file.startsWith(route.folder()) && !name.contains("/.") && !UrlPaths.isSource(file);
    }

    private void list(Path folder, String path, HttpServletResponse response) throws IOException {
        response.setContentType("text/html;charset=UTF-8");
        PrintWriter page = response.getWriter();
        page.println("<!doctype html><title>" + Escape.htmlElementContent(path) + "</title><ul>");
        try (Stream<Path> entries = Files.list(folder)) {
            entries.filter(this::isPublic).sorted().forEach(entry -> {
                String name = entry.getFileName() + (Files.isDirectory(entry) ? "/" : "");
                page.println("<li><a href=\"./" + Escape.htmlElementContent(URLEncoder.DEFAULT.encode(name, UTF_8))
                        + "\">" + Escape.htmlElementContent(name) + "</a></li>");
            });
        }
        page.println("</ul>");
    }
}
