package dev.bt.it.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RedisServer;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisSessionsTest {
    @TempDir
    Path site;

    private ChildProcess serve(RedisServer redis) {
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "serve", site.toString(), "--port", "0");
        command.environment().put("BT_REDIS_URL", redis.url());
        return new ChildProcess(command);
    }

    private static String urlOf(ChildProcess server) {
        return server.awaitOutput("at (http://\\S+)/").group(1);
    }

    @Test
    void anyNodeServesAVisitorAlsoAcrossARestartOfRedis() {
        Folders.write(site.resolve("me.bt"), "web.session");
        Folders.write(site.resolve("browse.bt"), "web.session.seen = true");
        Folders.write(site.resolve("login.bt"), "web.renew_session()\nweb.session.user = 'Åsa'");
        Folders.write(site.resolve("logout.bt"), "web.session = {}");
        try (RedisServer redis = new RedisServer();
                ChildProcess first = serve(redis);
                ChildProcess second = serve(redis)) {
            Client here = new Client(urlOf(first));
            Client there = here.at(urlOf(second));
            here.get("/browse.bt");
            Client thief = new Client(urlOf(first));
            thief.cookies().putAll(here.cookies());
            there.get("/login.bt");
            String loggedIn = "{\"seen\":true,\"user\":\"Åsa\"}";
            assertThat(here.get("/me.bt").body()).isEqualTo(loggedIn);
            assertThat(thief.get("/me.bt").body()).isEqualTo("{}");

            redis.stop();
            assertThat(there.get("/me.bt").body()).isEqualTo(loggedIn);
            assertThat(there.get("/logout.bt").status()).isEqualTo(200);
            redis.start();
            Await.until(
                    "the logout reaches the other node",
                    () -> (there.get("/me.bt").body() + here.get("/me.bt").body()).equals("{}{}"));

            here.get("/login.bt");
            first.kill();
            assertThat(there.get("/me.bt").body()).isEqualTo("{\"user\":\"Åsa\"}");
        }
    }

    @Test
    void theChangesOfTwoNodesAreMergedAndUndoNoLogout() {
        Folders.write(site.resolve("set.bt"), "web.session[web.get.key] = true");
        Folders.write(site.resolve("count.bt"), "web.session.keys().len()");
        Folders.write(site.resolve("logout.bt"), "web.session.clear()\nweb.flash('notice', 'Bye')");
        Folders.write(site.resolve("notice.bt"), "web.flash('notice') ?? 'none'");
        try (RedisServer redis = new RedisServer();
                ChildProcess first = serve(redis);
                ChildProcess second = serve(redis)) {
            Client here = new Client(urlOf(first));
            here.get("/set.bt?key=user");
            Client there = new Client(urlOf(second));
            there.cookies().putAll(here.cookies());
            for (int round = 0; round < 100; round++) {
                String near = "/set.bt?key=near" + round;
                CompletableFuture<?> parallel = CompletableFuture.runAsync(() -> here.get(near));
                there.get("/set.bt?key=far" + round);
                parallel.join();
            }
            assertThat(here.get("/count.bt").body() + " "
                            + there.get("/count.bt").body())
                    .isEqualTo("201 201");

            redis.stop();
            here.get("/set.bt?key=late");
            there.get("/logout.bt");
            redis.start();
            // Both nodes have caught up once a new visitor of one is known to the other.
            Client witness = new Client(urlOf(second));
            witness.get("/set.bt?key=user");
            Await.until("both nodes are back", () -> {
                witness.get("/count.bt");
                return witness.at(urlOf(first)).get("/count.bt").body().equals("1");
            });
            assertThat(here.get("/count.bt").body() + " "
                            + there.get("/count.bt").body())
                    .isEqualTo("0 0");
            assertThat(here.get("/notice.bt").body()).isEqualTo("Bye");
        }
    }

    @Test
    void aMalformedUrlStopsTheServer() {
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "serve", site.toString(), "--port", "0");
        command.environment().put("BT_REDIS_URL", "localhost:6379");
        try (ChildProcess server = new ChildProcess(command)) {
            assertThat(server.awaitExit()).isEqualTo(1);
            assertThat(server.output()).contains("BT_REDIS_URL must be like redis://");
        }
    }
}
