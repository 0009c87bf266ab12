package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Clients whose next request is there before the last has been answered. */
class PipeliningTest {
    /** Tells which thread serves {@code /thread}, and wraps the response of a request that asks for it. */
    public static final class Host implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            context.addFilter(
                            "thread",
                            (request, response, chain) -> response.getWriter()
                                    .print(Thread.currentThread().getClass().getName()))
                    .addMappingForUrlPatterns(null, false, "/thread");
            FilterRegistration.Dynamic wrapping = context.addFilter(
                    "wrapping",
                    (request, response, chain) -> chain.doFilter(
                            request,
                            request.getParameter("wrap") == null
                                    ? response
                                    : new HttpServletResponseWrapper((HttpServletResponse) response)));
            wrapping.setAsyncSupported(true);
            wrapping.addMappingForUrlPatterns(null, true, "*.bt");
        }
    }

    private static Webapp webapp() {
        return Webapp.of("page.bt", "sleep(int(web.get.ms))\nprint 'x'.repeat(int(web.get.n))")
                .file("thread", "")
                .setting("BT_IO_BLOCKING_WORKERS", 1);
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aWorkerNeverGoesOnToServeTheHostsRequest(Container container) {
        try (Site site = webapp().host(Host.class).start(container);
                RawConnection client = site.connect()) {
            for (String target : List.of("/page.bt?ms=50&n=1", "/page.bt?ms=50&n=1&wrap=1", "/page.bt?ms=50&n=40000")) {
                client.request("GET", target).request("GET", "/thread").readReply();
                assertThat(client.readReply().body())
                        .as(target)
                        .contains("Thread")
                        .doesNotStartWith("dev.bt.");
            }
        }
    }
}
