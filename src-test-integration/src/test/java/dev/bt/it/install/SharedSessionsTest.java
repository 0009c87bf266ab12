package dev.bt.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Manual;
import dev.bt.it.harness.StockTomcat;
import dev.bt.testing.Folders;
import dev.bt.testing.Ports;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Sessions outlive a process by Tomcat's own means, set up as the manual says. */
class SharedSessionsTest {
    private static final String LOGGED_IN = "{\"user\":\"Åsa 😀\",\"cart\":[1,2.5]}";

    /** Too large for the container's buffer, so that it is sent in another way than the login page. */
    private static final int LARGE_PAGE = 500_000;

    @Test
    void aLoginSurvivesARestart() throws IOException {
        try (StockTomcat tomcat = shop()) {
            tomcat.edit("conf/context.xml", "<Context>", "<Context>" + Manual.example("deploying.md", "<Manager"));
            Client visitor = tomcat.start().client("/shop");
            visitor.get("/login.bt");

            tomcat.process().stop();

            assertThat(visitor.at(tomcat.start().url("/shop")).get("/me.bt").body())
                    .isEqualTo(LOGGED_IN);
        }
    }

    @Test
    void aLoginSurvivesTheLossOfItsNode() throws IOException {
        int[] ports = {Ports.free(), Ports.free()};
        try (StockTomcat first = node(0, ports).start();
                StockTomcat second = node(1, ports).start()) {
            first.process().awaitOutput("member added");
            Client visitor = first.client("/shop");
            Client sameVisitor = visitor.at(second.url("/shop"));

            // Each change must travel with no later request to the node that made it.
            assertThat(visitor.get("/browse.bt").body()).isEqualTo("x".repeat(LARGE_PAGE));
            awaitSession(sameVisitor, "{\"seen\":true}");
            assertThat(visitor.get("/login.bt").body()).isEqualTo(LOGGED_IN);
            awaitSession(sameVisitor, LOGGED_IN);

            first.process().kill();

            assertThat(sameVisitor.get("/me.bt").body()).isEqualTo(LOGGED_IN);
        }
    }

    private static void awaitSession(Client visitor, String content) {
        Await.until(
                "the other node has " + content,
                () -> visitor.get("/me.bt").body().equals(content));
    }

    private static StockTomcat node(int index, int[] ports) throws IOException {
        String cluster = Manual.example("deploying.md", "<Cluster")
                .replace("address=\"10.0.0.1\" port=\"4000\"", onLoopback("address", ports[index]))
                .replace("host=\"10.0.0.1\" port=\"4000\"", onLoopback("host", ports[0]))
                .replace("host=\"10.0.0.2\" port=\"4000\"", onLoopback("host", ports[1]));
        assertThat(cluster).contains("StaticMembershipService").doesNotContain("10.0.0.");
        return shop().edit("conf/server.xml", "</Engine>", cluster + "</Engine>");
    }

    private static String onLoopback(String attribute, int port) {
        return attribute + "=\"127.0.0.1\" port=\"" + port + "\"";
    }

    private static StockTomcat shop() {
        StockTomcat tomcat = new StockTomcat();
        Path root = tomcat.base().resolve("webapps/shop");
        Folders.copy(Checkout.allInOneJar(), root.resolve("WEB-INF/lib/bt-servlet-all.jar"));
        Folders.write(root.resolve("WEB-INF/web.xml"), """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0"><distributable/></web-app>""");
        Folders.write(root.resolve("browse.bt"), "sleep(50)\nweb.session.seen = true\n'x'.repeat(" + LARGE_PAGE + ")");
        Folders.write(
                root.resolve("login.bt"),
                "sleep(50)\nweb.renew_session()\nweb.session = {user: 'Åsa 😀', cart: [1, 2.5]}\nweb.session");
        Folders.write(root.resolve("me.bt"), "print web.session");
        return tomcat;
    }
}
