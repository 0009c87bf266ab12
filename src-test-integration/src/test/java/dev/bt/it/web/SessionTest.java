package dev.bt.it.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

public class SessionTest {
    private static final Sites SITES = new Sites(Webapp.of("run.bt", "eval(web.body)")
            .host(HostSession.class)
            .setting("BT_WEB_SITE", "on")
            .setting("BT_IO_BLOCKING_WORKERS", 2));

    /** Shows the container's session, and puts what is posted into our attribute. */
    public static final class HostSession implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            context.addServlet("session", new HttpServlet() {
                        @Override
                        protected void service(HttpServletRequest request, HttpServletResponse response)
                                throws IOException {
                            HttpSession session = request.getSession();
                            if (request.getMethod().equals("POST")) {
                                session.setAttribute("host", "kept");
                                session.setAttribute(
                                        "dev.bt.session",
                                        new String(request.getInputStream().readAllBytes(), UTF_8));
                            }
                            String shown = session.getAttribute("host") + " " + session.getAttribute("dev.bt.session");
                            response.getOutputStream().write(shown.getBytes(UTF_8));
                        }
                    })
                    .addMapping("/session");
        }
    }

    @AfterAll
    static void stop() {
        SITES.close();
    }

    private static String run(Client client, String script) {
        return client.post("/run.bt", "text/plain", script).body();
    }

    /** Runs {@code quick} after {@code slow} has read the session and before it saves it. */
    private static String afterOverlap(Container container, String slow, String quick) {
        Site site = SITES.on(container);
        Client client = site.client();
        run(client, "web.session = {user: 'ada', cart: 1, flash: 'hi'}");
        String gate = UUID.randomUUID().toString();
        CompletableFuture<Reply> waiting = client.request("POST", "/run.bt")
                .body(slow + "\ngate = fs('" + gate + "')\ngate.write('')\nwhile gate.is_exists() { sleep(2) }")
                .sendAsync();
        Await.until("the slow page", () -> Files.exists(site.root().resolve(gate)));
        run(client, quick);
        Folders.delete(site.root().resolve(gate));
        assertThat(waiting.join().status()).isEqualTo(200);
        return run(client, "web.session");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void parallelRequestsLoseNoKeyAndUndoNoLogout(Container container) {
        assertThat(afterOverlap(container, "web.session.a = 1; web.session.delete('flash')", "web.session.cart = 2"))
                .isEqualTo("{\"user\":\"ada\",\"cart\":2,\"a\":1}");
        assertThat(afterOverlap(container, "web.session.cart = 3", "web.session.clear()"))
                .isEqualTo("{}");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aSessionIsMadeOnlyWhenSomethingIsStored(Container container) {
        Client client = SITES.on(container).client();
        assertThat(run(client, "web.renew_session()\n[web.session, web.csrf_valid(''), web.csrf_valid()]"))
                .isEqualTo("[{},false,false]");
        assertThat(client.cookies()).isEmpty();
        assertThat(client.post("/run.bt", "text/plain", "web.session.a = 1").header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void loginRenewsTheIdAndTheTokenAndLogoutEndsThem(Container container) {
        Client client = SITES.on(container).client();
        String token = run(client, "web.session.cart = 1\nweb.csrf_token()");
        String check = "web.csrf_valid('" + token + "')";
        assertThat(run(client, "web.csrf_token()")).isEqualTo(token).hasSize(32);
        assertThat(run(client, check)).isEqualTo("true");
        assertThat(run(SITES.on(container).client(), check)).isEqualTo("false");

        Client thief = SITES.on(container).client();
        thief.cookies().putAll(client.cookies());
        String renewed = run(client, "web.renew_session()\nweb.session.user = 'ada'\nweb.csrf_token()");
        assertThat(run(thief, "web.session")).isEqualTo("{}");
        assertThat(run(client, "web.session")).isEqualTo("{\"cart\":1,\"user\":\"ada\"}");
        assertThat(run(client, check)).isEqualTo("false");

        run(client, "web.session.clear()");
        assertThat(run(client, "web.csrf_valid('" + renewed + "')")).isEqualTo("false");
    }

    private static String fixture(String name) throws IOException {
        try (InputStream file = SessionTest.class.getResourceAsStream(name)) {
            return new String(file.readAllBytes(), UTF_8).strip();
        }
    }

    @Test
    void aSessionStoredByTheFirstReleaseOpensWhole() throws IOException {
        String stored = fixture("session-version-1.txt");
        Client client = SITES.any().client();
        client.post("/session", "text/plain", stored);
        assertThat(
                        run(
                                client,
                                "s = web.session\n[s.name, s.id, type(s.whole), s.tiny, s.nested, web.csrf_valid('fixture-token')]"))
                .isEqualTo("[\"Åsa 你好 😀;\",9223372036854775807,\"Float\",0.0000000001,{\"list\":[true,null]},true]");
        run(client, "web.session.more = 1");
        assertThat(client.get("/session").body())
                .isEqualTo("kept " + stored.substring(0, stored.length() - 1) + ",\"more\":1}");
    }

    @Test
    void aSessionWithDecimalsOpensWholeAndGoesBackToVersion1WithoutThem() throws IOException {
        String stored = fixture("session-version-2.txt");
        Client client = SITES.any().client();
        client.post("/session", "text/plain", stored);
        assertThat(
                        run(
                                client,
                                "s = web.session\n[s.cart[0].price * 2, s.cart[1] + 1, s.label + 1, type(s.whole), web.csrf_valid('fixture-token')]"))
                .isEqualTo("[\"39.80\",\"1001\",\"$51\",\"Float\",true]");
        run(client, "web.session.more = decimal('-0.50')");
        assertThat(client.get("/session").body())
                .isEqualTo("kept " + stored.substring(0, stored.length() - 1) + ",\"more\":\"$-0.50\"}");
        run(client, "web.session.more = 1\nweb.session.cart = []");
        assertThat(client.get("/session").body())
                .isEqualTo(
                        "kept 1;fixture-token;{\"cart\":[],\"label\":\"$5\",\"whole\":2.0,\"$key\":null,\"more\":1}");
    }

    @Test
    void emptyingOurPartLeavesTheHostsAttributes() {
        Client client = SITES.any().client();
        client.post("/session", "text/plain", "1;;{\"a\":1}");
        run(client, "web.session = null");
        assertThat(client.get("/session").body()).isEqualTo("kept null");
    }

    @Test
    void whatCannotBeReadOrStoredFailsAndLosesNothing() {
        Client client = SITES.any().client();
        client.post("/session", "text/plain", "3;;{}");
        assertThat(run(client, "web.session.a = 1")).startsWith("The page failed");
        assertThat(client.get("/session").body()).isEqualTo("kept 3;;{}");
        client.post("/session", "text/plain", "1;;{\"a\":1}");
        assertThat(run(client, "web.session.me = web.session\n'stored'")).startsWith("The page failed");
        assertThat(run(client, "web.session = 5")).startsWith("The page failed");
        assertThat(run(client, "web.session")).isEqualTo("{\"a\":1}");
    }
}
