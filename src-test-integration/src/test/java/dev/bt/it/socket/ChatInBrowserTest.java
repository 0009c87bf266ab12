package dev.bt.it.socket;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Chromium;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Manual;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.SocketClient;
import dev.bt.it.harness.Webapp;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The manual's chat room in Chromium, behind a login of the host's. */
class ChatInBrowserTest {
    /** Signs in whoever names a user, and turns away any request that has no such session. */
    public static final class Login implements ServletContainerInitializer, Filter {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            FilterRegistration.Dynamic filter = context.addFilter("login", this);
            filter.setAsyncSupported(true);
            filter.addMappingForUrlPatterns(null, true, "/*");
        }

        @Override
        public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
                throws IOException, ServletException {
            HttpServletRequest http = (HttpServletRequest) request;
            HttpSession session = http.getSession();
            if (http.getParameter("user") != null) {
                session.setAttribute("user", http.getParameter("user"));
            }
            if (!(session.getAttribute("user") instanceof String user)) {
                ((HttpServletResponse) response).sendError(401, "Sign in first");
                return;
            }
            chain.doFilter(
                    new HttpServletRequestWrapper(http) {
                        @Override
                        public String getRemoteUser() {
                            return user;
                        }
                    },
                    response);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TOMCAT_11", "JETTY_12"})
    void twoVisitorsChat(Container container) throws IOException {
        String script = Files.readString(Checkout.ROOT.resolve("docs/websockets.md"))
                .split("```js\n|```\n\nThe socket opens", -1)[1];
        Webapp webapp = Webapp.of("chat.bt", Manual.example("websockets.md", "defworker('_chat.bt'), {user"))
                .file("_chat.bt", Manual.example("websockets.md", "pub fn on_open"))
                .file("room.bt", "web.session.user = web.user\nprint '<body>'")
                .contextPath("/shop")
                .host(Login.class);
        try (Site site = webapp.start(container);
                RawConnection stranger = site.connect();
                Page ann = Chromium.newPage()) {
            assertThat(SocketClient.handshake(stranger, "/shop/chat.bt").status())
                    .isEqualTo(401);
            ann.navigate(site.url("/room.bt?user=ann"));
            ann.evaluate("() => {" + script + "}");
            ann.getByText("ann: hello").waitFor();
            try (Page bob = Chromium.newPage()) {
                bob.navigate(site.url("/room.bt?user=bob"));
                bob.evaluate("() => {" + script + "}");
                bob.getByText("bob: hello").waitFor();
            }
            ann.getByText("bob has left").waitFor();
            assertThat(ann.textContent("body").strip()).isEqualTo("ann: hellobob: hellobob has left");
        }
    }
}
