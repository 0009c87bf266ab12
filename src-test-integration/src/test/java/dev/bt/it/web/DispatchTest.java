package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.tomcat.util.descriptor.web.ErrorPage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

public class DispatchTest {
    private static final Sites SITES =
            new Sites(Webapp.of("view.bt", "print web.url + ' ' + web.get + ' ' + web.attr + ' é'")
                    .file("WEB-INF/views/page.bt", "include('part.bt')")
                    .file("WEB-INF/views/part.bt", "print 'private view'")
                    .file("fail.bt", "throw 'SECRET'")
                    .file("form.bt", "print web.post + ' ' + web.get + ' ' + (web.files.doc[0].file.read() ?? '')")
                    .file("user.bt", "web.session.n = 1\n[web.user, web.has_role('admin'), web.has_role('other')]")
                    .file("big.bt", "'x'.repeat(100000)")
                    .file("touch.bt", """
                    fs('running').write('')
                    seen = [web.get, web.post, web.server, web.cookie, web.session, web.attr, web.body, web.has_role('admin'), web.csrf_token()]
                    web.header('X', 1)
                    web.session.n = 1
                    fs('running').delete()
                    'done'
                    """)
                    .host(HostParts.class));

    /** A value that a controller hands to its view. */
    record Item(String name, List<Object> sizes) {}

    /** The host's servlets and filters. A request's query says which of the filters act. */
    public static final class HostParts implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            ServletRegistration.Dynamic async = context.addServlet("async", new Controller());
            async.setAsyncSupported(true);
            async.addMapping("/async/*");
            ServletRegistration.Dynamic blocking = context.addServlet("blocking", new Controller());
            blocking.setAsyncSupported(false);
            blocking.addMapping("/blocking/*");
            FilterRegistration.Dynamic filter = context.addFilter("host", (Filter) HostParts::filter);
            filter.setAsyncSupported(true);
            filter.addMappingForUrlPatterns(null, true, "*.bt");
        }

        private static void filter(ServletRequest request, ServletResponse response, FilterChain chain)
                throws IOException, ServletException {
            HttpServletRequest http = (HttpServletRequest) request;
            String query = String.valueOf(http.getQueryString());
            if (query.contains("consume")) {
                request.getParameter("any");
            }
            if (query.contains("wrap")) {
                Path running = Path.of(request.getServletContext().getRealPath("/"), "running");
                chain.doFilter(
                        new Authenticated(watched(HttpServletRequest.class, http, running), request),
                        new HttpServletResponseWrapper(
                                watched(HttpServletResponse.class, (HttpServletResponse) response, running)) {
                            @Override
                            public ServletResponse getResponse() {
                                return response;
                            }
                        });
            } else {
                chain.doFilter(request, response);
            }
        }

        /** Fails any call from a worker while the script shows that it is running. */
        private static <T> T watched(Class<T> type, T target, Path running) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                        if (Thread.currentThread().getName().startsWith("bt-request") && Files.exists(running)) {
                            throw new AssertionError("a running script has called " + method);
                        }
                        return method.invoke(target, arguments);
                    }));
        }
    }

    private static final class Authenticated extends HttpServletRequestWrapper {
        private final ServletRequest original;

        Authenticated(HttpServletRequest watched, ServletRequest original) {
            super(watched);
            this.original = original;
        }

        /** Jetty looks for its own request at the end of the wrappers. */
        @Override
        public ServletRequest getRequest() {
            return original;
        }

        @Override
        public String getRemoteUser() {
            return "ada";
        }

        @Override
        public boolean isUserInRole(String role) {
            return super.isUserInRole(role) || role.equals("admin");
        }
    }

    private static final class Controller extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response)
                throws IOException, ServletException {
            RequestDispatcher target = request.getRequestDispatcher(request.getHeader("X-Target"));
            request.setAttribute("item", new Item("boot", List.of(38, 0.1f, Optional.empty())));
            request.setAttribute("jakarta.example.marker", new Object());
            switch (request.getPathInfo()) {
                case "/include" -> {
                    response.setContentType("text/html; charset=utf-8");
                    response.getWriter().print("head ");
                    target.include(request, response);
                    response.getWriter().print(" tail");
                }
                case "/late" -> {
                    response.setHeader("X-Host", "kept");
                    response.getWriter().print("dropped");
                    target.forward(request, response);
                }
                case "/error" -> response.sendError(418);
                default -> target.forward(request, response);
            }
        }
    }

    @AfterAll
    static void stop() {
        SITES.close();
    }

    private static Reply via(Site site, String controller, String target) {
        return site.client()
                .request("GET", controller)
                .header("X-Target", target)
                .send();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aControllerForwardsToOrIncludesAView(Container container) {
        Site site = SITES.on(container);
        String view = "view.bt {\"a\":\"1\",\"b\":\"2\"} {\"item\":{\"name\":\"boot\",\"sizes\":[38,0.1,null]}} é";
        for (String servlet : List.of("/async", "/blocking")) {
            assertThat(via(site, servlet + "/forward?a=1", "/view.bt?b=2").body())
                    .isEqualTo(view);
            assertThat(via(site, servlet + "/include?a=1", "/view.bt?b=2").body())
                    .isEqualTo("head " + view + " tail");
            Reply late = via(site, servlet + "/late?a=1", "/view.bt?b=2");
            assertThat(late.header("X-Host") + " " + late.body()).isEqualTo("kept " + view);
            assertThat(via(site, servlet + "/forward", "/WEB-INF/views/page.bt").body())
                    .isEqualTo("private view");
            assertThat(via(site, servlet + "/forward", "/big.bt").bytes()).hasSize(100_000);
            assertThat(via(site, servlet + "/forward", "/none.bt").status()).isEqualTo(404);
            Reply failed = via(site, servlet + "/include", "/fail.bt");
            assertThat(failed.status()).isEqualTo(500);
            assertThat(failed.body()).doesNotContain("SECRET");
        }
        assertThat(site.get("/WEB-INF/views/page.bt").status()).isEqualTo(404);
    }

    @Test
    void anErrorDispatchRunsAScriptAndKeepsItsStatus() {
        Webapp webapp = Webapp.of("WEB-INF/error.bt", "print 'error page ' + web.error.status")
                .host(HostParts.class)
                .tomcat(context -> {
                    ErrorPage page = new ErrorPage();
                    page.setLocation("/WEB-INF/error.bt");
                    context.addErrorPage(page);
                });
        try (Site site = webapp.start()) {
            Reply teapot = via(site, "/async/error", "/");
            assertThat(teapot.status() + " " + teapot.body()).isEqualTo("418 error page 418");
            assertThat(site.get("/none.bt").body()).isEqualTo("error page 404");
        }
    }

    @Test
    void aWaitingContainerThreadHasTheSameDeadline() {
        try (Site site = Webapp.of("loop.bt", "loop {}")
                .host(HostParts.class)
                .setting("BT_IO_TIMEOUT_MS", 100)
                .start()) {
            Reply reply = via(site, "/blocking/forward", "/loop.bt");
            assertThat(reply.status() + " " + reply.message())
                    .isEqualTo("500 I/O blocking task execution exceeds 100 milliseconds");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFormArrivesWhoeverHasReadIt(Container container) {
        Client client = SITES.on(container).client();
        String multipart = """
                --B
                Content-Disposition: form-data; name="a"

                你好
                --B
                Content-Disposition: form-data; name="doc"; filename="x"

                file
                --B--
                """.replace("\n", "\r\n");
        for (String path :
                List.of("/form.bt?a=consume", "/form.bt?a=wrap", "/blocking/forward?a=q", "/async/forward?a=q")) {
            String expected = "{\"a\":\"你好\"} {\"a\":\"" + path.substring(path.indexOf('=') + 1) + "\"} ";
            Function<String, Client.Request> post = type ->
                    client.request("POST", path).header("X-Target", "/form.bt").header("Content-Type", type);
            assertThat(post.apply("application/x-www-form-urlencoded")
                            .body("a=%E4%BD%A0%E5%A5%BD")
                            .send()
                            .body())
                    .isEqualTo(expected);
            assertThat(post.apply("multipart/form-data; boundary=B")
                            .body(multipart)
                            .send()
                            .body())
                    .isEqualTo(expected + "file");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void theHostsUserAndRolesReachTheScript(Container container) {
        Site site = SITES.on(container);
        Reply reply = site.get("/user.bt?wrap");
        assertThat(reply.body()).isEqualTo("[\"ada\",true,false]");
        assertThat(reply.header("Set-Cookie")).startsWith("JSESSIONID=");
        assertThat(site.get("/user.bt").body()).isEqualTo("[null,false,false]");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aRunningScriptTouchesNoServletObject(Container container) {
        assertThat(SITES.on(container)
                        .client()
                        .postForm("/touch.bt?wrap", "a", "1")
                        .body())
                .isEqualTo("done");
    }
}
