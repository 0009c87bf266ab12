package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Deploys the files of {@code docs/recipes.md} as they stand, and visits them. */
class RecipesTest {
    private static final Pattern FILE = Pattern.compile("(?ms)^`(\\S+)`:\n\n```\\w+\n(.*?)^```$");
    private static final Pattern TOKEN = Pattern.compile("name=\"token\" value=\"([^\"]+)\"");
    private static final String PASSWORD = " pass word ";
    private static final String KEY = "k".repeat(32);
    private static final String ORIGIN = "https://admin.example.com";
    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";

    /** Runs the manual's start-up script, and adds users whose id is the number in their address. */
    private static final String SEED = """
            include('_start.bt')
            include('_data.bt')
            add_user('User1@example.com', '%s')
            hash = find_user('user1@example.com').password_hash
            for n in [2, 3, 4, 5, 6] { db.insert('account', {email: `user${n}@example.com`, password_hash: hash}) }
            add_order({user_id: 6, item: 'Thé, vert', count: 1})
            add_order({user_id: 6, item: '=1+1', count: 2})
            add_order({user_id: 5, item: 'Private', count: 1})
            """.formatted(PASSWORD);

    private static Site site;

    @BeforeAll
    static void deploy(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("api-key"), KEY + "\n");
        Webapp webapp = Webapp.of("_seed.bt", SEED)
                .setting("BT_WEB_STARTUP", "_seed.bt")
                .contextPath("/shop")
                .setting("BT_WEB_ENTRY", "_app.bt")
                .setting("BT_DATA_DIR", data)
                // Mail goes to the log.
                .setting("BT_WEB_DEBUG", "on");
        FILE.matcher(Files.readString(Checkout.ROOT.resolve("docs/recipes.md")))
                .results()
                .forEach(file -> webapp.file(file.group(1), file.group(2)));
        site = webapp.start();
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    private static String token(Client client, String path) {
        String page = client.get(path).body();
        Matcher token = TOKEN.matcher(page);
        assertThat(token.find()).as(page).isTrue();
        return token.group(1);
    }

    private static Reply tryLogin(Client client, String email, String password) {
        return client.postForm("/login", "token", token(client, "/login"), "email", email, "password", password);
    }

    private static Client signedIn(int user) {
        Client client = site.client();
        Reply reply = tryLogin(client, "user" + user + "@example.com", PASSWORD);
        assertThat(reply.header("Location")).as("%s", reply).endsWith("/shop/account");
        return client;
    }

    @Test
    void aFormComesBackWithItsErrorsAndIsThenSent() {
        Client client = site.client();
        String token = token(client, "/contact");
        assertThat(client.postForm("/contact", "email", "a@b.example", "message", "x")
                        .status())
                .isEqualTo(403);
        assertThat(client.post("/contact", "application/json", "[1]").status()).isEqualTo(403);

        Reply wrong = client.postForm("/contact", "token", token, "email", "\"><b>", "message[a]", "x");
        assertThat(wrong.status()).as("%s", wrong).isEqualTo(422);
        assertThat(wrong.body())
                .contains(
                        "<title>Contact</title>",
                        "value=\"&quot;&gt;&lt;b&gt;\"",
                        "Must be an email address.",
                        "Must be text.");

        try (CapturedLog log = new CapturedLog()) {
            assertThat(client.postForm("/contact", "token", token, "email", "a@b.example", "message", "Hé")
                            .status())
                    .isEqualTo(302);
            assertThat(log.text()).contains("reply_to: a@b.example", "text: Hé");
        }
        assertThat(client.get("/contact").body()).contains("Thank you");
        assertThat(client.get("/contact").body()).doesNotContain("Thank you", "role=\"alert\"");
    }

    @Test
    void loginRenewsTheSessionAndLogoutEndsIt() {
        Client client = site.client();
        assertThat(client.get("/account").header("Location")).endsWith("/shop/login");
        String before = token(client, "/login");
        Map<String, String> cookies = Map.copyOf(client.cookies());
        assertThat(client.postForm("/login", "email", "user1@example.com", "password", PASSWORD)
                        .status())
                .isEqualTo(403);

        assertThat(tryLogin(client, "User1@example.com", PASSWORD).status()).isEqualTo(302);
        assertThat(client.cookies()).isNotEqualTo(cookies);
        assertThat(client.postForm("/logout", "token", before).status()).isEqualTo(403);

        assertThat(client.postForm("/logout", "token", token(client, "/account"))
                        .status())
                .isEqualTo(302);
        assertThat(client.get("/account").status()).isEqualTo(302);
        assertThat(client.get("/login").body()).contains("You are signed out.");
    }

    @Test
    void wrongLoginsLookAlikeAndAreSlowedDown() {
        Client client = site.client();
        for (String email : List.of("user2@example.com", "nobody@example.com", "")) {
            Reply reply = tryLogin(client, email, PASSWORD.strip());
            assertThat(reply.status()).as("%s", reply).isEqualTo(422);
            assertThat(reply.body()).contains("The email or password is wrong.");
        }
        String form = "email=user3@example.com&password=guess&token=" + token(client, "/login");
        Await.until("one of two tries at once is refused", () -> {
            Client.Request guess = client.request("POST", "/login")
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .body(form);
            CompletableFuture<Reply> first = guess.sendAsync();
            return List.of(guess.send().status(), first.join().status()).contains(429);
        });
    }

    private static Reply upload(Client client, String token, String content) {
        return client.post(
                "/document",
                "multipart/form-data; boundary=cut",
                "--cut\r\nContent-Disposition: form-data; name=\"token\"\r\n\r\n" + token
                        + "\r\n--cut\r\nContent-Disposition: form-data; name=\"document\"; filename=\"<i>.html\"\r\n\r\n"
                        + content + "\r\n--cut--");
    }

    @Test
    void anUploadIsCheckedAndPrivate() {
        Client client = signedIn(4);
        String token = token(client, "/account");
        assertThat(upload(client, "forged", "%PDF-1").status()).isEqualTo(403);
        for (String content : List.of("", "<script>", "%PDF-" + "x".repeat(2_000_000))) {
            assertThat(upload(client, token, content).status()).isEqualTo(302);
            assertThat(client.get("/account").body()).contains("Please choose a PDF");
        }
        assertThat(client.postForm("/document", "token", token).status()).isEqualTo(302);
        assertThat(client.get("/document").status()).isEqualTo(404);

        upload(client, token, "%PDF-1");
        assertThat(client.get("/account").body()).contains("Saved &lt;i&gt;.html", "Your document");
        Reply document = client.get("/document");
        assertThat(document.body()).isEqualTo("%PDF-1");
        assertThat(document.header("Content-Disposition")).isEqualTo("attachment; filename=\"document.pdf\"");
        assertThat(site.get("/document").status()).isEqualTo(302);
        assertThat(signedIn(5).get("/document").status()).isEqualTo(404);
    }

    private static Reply api(String method, String origin, String key, String json) {
        return site.client()
                .request(method, "/api/orders")
                .header("Origin", origin)
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json")
                .body(json)
                .send();
    }

    @Test
    void theApiAnswersItsOriginsAndItsKey() {
        List<Reply> replies = List.of(
                api("OPTIONS", ORIGIN, "none", ""),
                api("POST", ORIGIN, "wrong", "{}"),
                api("PUT", ORIGIN, KEY, "{}"),
                api("POST", ORIGIN, KEY, "{\"count\":0}"),
                api("POST", ORIGIN, KEY, "{\"item\":\"Tea\",\"price\":0}"),
                api("POST", ORIGIN, KEY, "{"));

        assertThat(replies).map(Reply::status).as("%s", replies).containsExactly(204, 401, 405, 422, 201, 400);
        assertThat(replies).map(reply -> reply.header(ALLOW_ORIGIN)).containsOnly(ORIGIN);
        assertThat(replies.get(3).body())
                .isEqualTo("{\"errors\":{\"item\":\"Is required.\",\"count\":\"Must be at least 1.\"}}");
        assertThat(replies.get(4).body()).isEqualTo("{\"id\":4}");
        assertThat(api("OPTIONS", ORIGIN + ".example", KEY, "").header(ALLOW_ORIGIN))
                .isEmpty();
    }

    @Test
    void theExportIsSafeInASpreadsheet() {
        Reply reply = signedIn(6).get("/orders.csv");

        assertThat(reply.body()).isEqualTo("\ufeffid,item,count\r\n2,'=1+1,2\r\n1,\"Thé, vert\",1\r\n");
        assertThat(reply.header("Content-Type")).startsWith("text/csv");
        assertThat(reply.header("Content-Disposition")).startsWith("attachment; filename=\"Orders 2");
        assertThat(site.get("/orders.csv").status()).isEqualTo(302);
    }
}
