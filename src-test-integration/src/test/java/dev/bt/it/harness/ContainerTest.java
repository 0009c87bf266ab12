package dev.bt.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mistake in the class loaders would quietly run every other test on one container. */
class ContainerTest {
    @ParameterizedTest
    @CsvSource({
        "TOMCAT_11, Apache Tomcat/11.",
        "TOMCAT_10, Apache Tomcat/10.1.",
        "JETTY_12, jetty/12.",
        "UNDERTOW_2, Undertow - 2."
    })
    void eachContainerIsTheOneItClaimsToBe(Container container, String name) {
        try (Site site = Webapp.of("a.txt", "text").host(ServerInfo.class).start(container);
                RawConnection connection = site.connect()) {
            assertThat(site.get("/info").body()).startsWith(name);
            assertThat(connection.request("GET", "/a.txt").readReply().body()).isEqualTo("text");
        }
    }

    public static final class ServerInfo extends HttpServlet implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            context.addServlet("info", this).addMapping("/info");
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print(getServletContext().getServerInfo());
        }
    }
}
