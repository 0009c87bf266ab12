package dev.bt.it.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import dev.bt.testing.MysqlServer;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The notes app's rules and API, on each of its stores. */
class SampleNotesTest {
    private static final String BINARY = "\0\u00ff\u00c3(\r\n";

    private final Webapp sample = new Webapp().copyOf(Checkout.sampleSite()).setting("BT_WEB_SITE", "on");

    @Test
    void inMemory() {
        try (Site site = sample.start(Container.JETTY_12)) {
            assertThat(site.get("/").body()).contains("Script your Java webapp");
            assertThat(site.get("/notes/").header("Location")).isEqualTo("/notes/login.bt");
            assertThat(site.client().postForm("/notes/").header("Location"))
                    .as("Jetty has no welcome file for a POST")
                    .isEqualTo("index.bt");
            assertThat(site.get("/notes/login.bt").body()).contains("memory only");
            writeNotes(site);
            readNotes(site);
            assertThat(Folders.filesUnder(site.root())).hasSameSizeAs(Folders.filesUnder(Checkout.sampleSite()));
        }
    }

    @Test
    void inADataFolder(@TempDir Path data) {
        checkThatNotesOutliveARestart(sample.setting("BT_DATA_DIR", data));
    }

    @Test
    @EnabledIf(MysqlServer.AVAILABLE)
    void inMysql() throws Exception {
        checkThatNotesOutliveARestart(
                sample.setting("BT_MYSQL_URL", MysqlServer.shared().createDatabase("sample")));
    }

    private static void checkThatNotesOutliveARestart(Webapp webapp) {
        try (Site site = webapp.start()) {
            assertThat(site.get("/notes/login.bt").body()).contains("Sign in").doesNotContain("memory only");
            writeNotes(site);
        }
        try (Site site = webapp.start()) {
            readNotes(site);
        }
    }

    private static void writeNotes(Site site) {
        Client ada = site.client();
        assertThat(ada.get("/notes/api.bt").status()).isEqualTo(401);
        assertThat(enter(ada, "register", "a b", "long enough")).isEqualTo(422);
        assertThat(enter(ada, "register", "ada", "short")).isEqualTo(422);
        String anonymous = ada.cookies().get("JSESSIONID");
        assertThat(enter(ada, "register", "ada", "long enough")).isEqualTo(303);
        assertThat(ada.cookies().get("JSESSIONID")).isNotEqualTo(anonymous);
        assertThat(enter(site.client(), "register", "ADA", "another one")).isEqualTo(409);

        assertThat(ada.post("/notes/api.bt", "application/json", "{\"text\": \"forged\"}")
                        .status())
                .isEqualTo(403);
        assertThat(ada.postForm("/notes/index.bt", "action", "add", "text", "forged")
                        .status())
                .isEqualTo(403);
        assertThat(api(ada, "POST", "", "{\"text\": \" \"}").status()).isEqualTo(422);
        assertThat(api(ada, "POST", "", "{").status()).isEqualTo(400);
        assertThat(api(ada, "PUT", "", "{}").status()).isEqualTo(405);
        Reply added = api(ada, "POST", "", "{\"text\": \"茶 😀 '); --\"}");
        assertThat(added.status()).isEqualTo(201);
        assertThat(added.body()).startsWith("{\"id\":1,\"text\":\"茶 😀 '); --\"");
        assertThat(upload(ada, "x".repeat(600_000)).status()).isEqualTo(413);
        assertThat(upload(ada, BINARY).status()).isEqualTo(303);
    }

    private static void readNotes(Site site) {
        Client eve = site.client();
        assertThat(enter(eve, "sign_in", "nobody", "long enough")).isEqualTo(401);
        assertThat(enter(eve, "sign_in", "ada", "x".repeat(100))).isEqualTo(401);
        assertThat(enter(eve, "register", "eve", "long enough")).isEqualTo(303);
        assertThat(eve.get("/notes/api.bt").body()).contains("\"notes\":[]");
        assertThat(eve.get("/notes/file.bt?id=2").status()).isEqualTo(404);
        assertThat(api(eve, "DELETE", "?id=2", "").status()).isEqualTo(404);

        Client ada = site.client();
        assertThat(enter(ada, "sign_in", "ada", "long enough")).isEqualTo(303);
        assertThat(ada.get("/notes/api.bt").body())
                .containsSubsequence("\"id\":2", "page.html", "\"id\":1", "茶 😀")
                .doesNotContain("forged");
        Reply file = ada.get("/notes/file.bt?id=2");
        assertThat(file.bytes()).isEqualTo(BINARY.getBytes(ISO_8859_1));
        assertThat(file.header("Content-Disposition")).startsWith("attachment");
        assertThat(api(ada, "DELETE", "?id=2", "").body()).isEqualTo("{\"removed\":2}");
        assertThat(ada.get("/notes/file.bt?id=2").status()).isEqualTo(404);
    }

    private static int enter(Client client, String action, String name, String password) {
        return client.postForm(
                        "/notes/login.bt", "token", token(client), "action", action, "name", name, "password", password)
                .status();
    }

    private static Reply api(Client client, String method, String query, String json) {
        return client.request(method, "/notes/api.bt" + query)
                .header("X-CSRF-Token", token(client))
                .header("Content-Type", "application/json")
                .body(json)
                .send();
    }

    private static Reply upload(Client client, String content) {
        String body = part("token", token(client))
                + part("action", "add")
                + part("text", "with a file")
                + part("attachment\"; filename=\"page.html", content)
                + "--B--\r\n";
        return client.request("POST", "/notes/index.bt")
                .header("Content-Type", "multipart/form-data; boundary=B")
                .body(body.getBytes(ISO_8859_1))
                .send();
    }

    private static String part(String name, String content) {
        return "--B\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + content + "\r\n";
    }

    private static String token(Client client) {
        Matcher field = Pattern.compile("name=\"token\" value=\"([^\"]+)\"")
                .matcher(client.get("/notes/login.bt").body());
        assertThat(field.find()).isTrue();
        return field.group(1);
    }
}
