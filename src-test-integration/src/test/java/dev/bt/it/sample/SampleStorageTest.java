package dev.bt.it.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import dev.bt.testing.MysqlServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The sample's databases, starting from what version 0.1.0 stored for Ada and Eve. */
class SampleStorageTest {
    private static final Path OLD = Checkout.ROOT.resolve("src-test-integration/src/test/resources/dev/bt/it/sample");
    private static final String PASSWORD = "long enough";
    private static final byte[] ATTACHMENT = "\0\u00ff\u00c3(\r\n".getBytes(ISO_8859_1);

    @TempDir
    Path data;

    private final Webapp sample = new Webapp()
            .copyOf(Checkout.sampleSite())
            .setting("BT_WEB_SITE", "on")
            .setting("BT_WEB_ENTRY", "_app.bt")
            .setting("BT_WEB_STARTUP", "_startup.bt");

    @Test
    void anOldFolderIsImportedOnceAndLeftAsItIs() {
        Folders.copy(OLD.resolve("sample-notes"), data.resolve("sample-notes"));
        checkImport(sample.setting("BT_DATA_DIR", data), Container.JETTY_12);
        assertThat(data.resolve("sample-notes/state.json"))
                .hasSameBinaryContentAs(OLD.resolve("sample-notes/state.json"));
    }

    @ParameterizedTest
    @MethodSource("dev.bt.testing.MysqlServer#all")
    @EnabledIf(MysqlServer.AVAILABLE)
    void oldMysqlTablesAreImportedOnce(MysqlServer server) throws IOException {
        String[] statements = Files.readString(OLD.resolve("tables.sql")).split(";\n");
        checkImport(sample.setting("BT_MYSQL_URL", server.createDatabase("sample", statements)), Container.TOMCAT_11);
    }

    private static void checkImport(Webapp webapp, Container container) {
        try (Site site = webapp.start(container)) {
            assertThat(site.get("/notes/login").body()).contains("Sign in").doesNotContain("will not last");
            Client ada = enter(site, "login", "ada");
            List<JsonObject> notes = notesOf(ada);
            assertThat(textsOf(ada)).containsExactly("With a file", "茶 😀 first");
            String file = "/notes/" + notes.get(0).get("id").getAsString() + "/file";
            assertThat(ada.get(file).bytes()).isEqualTo(ATTACHMENT);

            Client eve = enter(site, "login", "eve");
            assertThat(textsOf(eve)).containsExactly("Mine");
            assertThat(eve.get(file).status()).isEqualTo(404);

            assertThat(change(ada, "DELETE", notes.get(0), "{}").status()).isEqualTo(200);
            assertThat(change(ada, "PUT", notes.get(1), "{\"text\": \"茶 😀 edited\", \"version\": 1}")
                            .status())
                    .isEqualTo(200);
            enter(site, "join", "Adá 李");
        }
        try (Site site = webapp.start(container)) {
            assertThat(textsOf(enter(site, "login", "ada"))).containsExactly("茶 😀 edited");
        }
    }

    @Test
    void anImportNeverGivesNotesToANamesakeAndSurvivesAMissingFile() throws IOException {
        sample.setting("BT_DATA_DIR", data);
        try (Site site = sample.start()) {
            enter(site, "join", "Ada");
        }
        Folders.write(
                data.resolve("sample-notes/state.json"), Files.readString(OLD.resolve("sample-notes/state.json")));
        try (Site site = sample.start()) {
            assertThat(textsOf(enter(site, "login", "ada"))).isEmpty();
            assertThat(textsOf(enter(site, "login", "ada_"))).containsExactly("With a file", "茶 😀 first");
        }
    }

    @Test
    void theJobErasesADeletedNote() {
        Folders.copy(OLD.resolve("sample-notes"), data.resolve("sample-notes"));
        sample.setting("BT_DATA_DIR", data).tomcat(context -> context.addParameter("NOTES_UNDO_MS", "0"));
        try (Site site = sample.start()) {
            Client ada = enter(site, "login", "ada");
            assertThat(storedNotes()).isEqualTo(3);
            change(ada, "DELETE", notesOf(ada).get(0), "{}");
            Await.until("the note is erased", () -> storedNotes() == 2);
        }
    }

    private int storedNotes() {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("site.db"));
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select count(*) from note")) {
            rows.next();
            return rows.getInt(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Client enter(Site site, String form, String name) {
        Client client = site.client();
        Matcher token = Pattern.compile("name=\"token\" value=\"([^\"]+)\"")
                .matcher(client.get("/notes/" + form).body());
        assertThat(token.find()).isTrue();
        String anonymous = client.cookies().get("JSESSIONID");
        Reply reply = client.postForm("/notes/" + form, "token", token.group(1), "name", name, "password", PASSWORD);
        assertThat(reply.status()).as(reply.body()).isEqualTo(303);
        assertThat(client.cookies().get("JSESSIONID")).isNotEqualTo(anonymous);
        return client;
    }

    private static JsonObject listing(Client client) {
        return JsonParser.parseString(client.get("/api/notes").body()).getAsJsonObject();
    }

    private static List<JsonObject> notesOf(Client client) {
        return listing(client).getAsJsonArray("notes").asList().stream()
                .map(JsonObject.class::cast)
                .toList();
    }

    private static List<String> textsOf(Client client) {
        return notesOf(client).stream()
                .map(note -> note.get("text").getAsString())
                .toList();
    }

    private static Reply change(Client client, String method, JsonObject note, String json) {
        return client.request(method, "/api/notes/" + note.get("id").getAsString())
                .header("X-CSRF-Token", listing(client).get("token").getAsString())
                .header("Content-Type", "application/json")
                .body(json)
                .send();
    }
}
