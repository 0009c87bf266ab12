package dev.bt.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Manual;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.StockTomcat;
import dev.bt.it.install.host.ShopFunctions;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way in, side by side in one unmodified Tomcat. */
class StockTomcatTest {
    private static final String DEADLINE = "print BT.stats().io.config.default_timeout_ms";

    private static StockTomcat tomcat;

    @BeforeAll
    static void deploy(@TempDir Path scratch) throws IOException, URISyntaxException {
        tomcat = new StockTomcat().deploy(Checkout.sampleWar(), "sample.war");
        Path war = packTheGuidesSite(scratch);
        tomcat.deploy(war, "packed.war").deploy(war, "unexploded.war");
        Folders.write(
                tomcat.base().resolve("conf/Catalina/localhost/unexploded.xml"),
                "<Context unpackWAR='false'>" + Manual.example("deploying.md", "<Resources") + "</Context>");
        addWebappWithTheDependency();
        addHostWebapp();
        String descriptor = Manual.example("deploying.md", "<web-app");
        addConfiguredWebapp("configured", descriptor);
        addConfiguredWebapp("misspelt", descriptor.replace("BT_IO_TIMEOUT_MS", "BT_IO_TIMOUT_MS"));
        tomcat.start();
    }

    @AfterAll
    static void stop() {
        try (StockTomcat stopping = tomcat) {
            stopping.process().stop();
            assertThat(stopping.process().output()).doesNotContain("memory leak");
        }
    }

    private static Path packTheGuidesSite(Path scratch) throws IOException {
        Folders.write(scratch.resolve("site/index.bt"), Manual.example("getting-started.md", "render('_page.bt'"));
        Folders.write(scratch.resolve("site/_layout.bt"), Manual.example("getting-started.md", "${content}"));
        Folders.write(scratch.resolve("site/_page.bt"), Manual.example("getting-started.md", "# TPL"));
        Folders.write(scratch.resolve("site/site.css"), "p {}");
        Folders.write(scratch.resolve("site/data.json"), "[]");
        try (ChildProcess bt = ChildProcess.bt(scratch, "war", "site")) {
            assertThat(bt.awaitExit()).as(bt.output()).isZero();
        }
        return scratch.resolve("site.war");
    }

    /** The sample's libraries are what Maven gives any webapp that depends on the plugin. */
    private static void addWebappWithTheDependency() throws IOException {
        Path root = webapp("dependency");
        try (FileSystem war = FileSystems.newFileSystem(Checkout.sampleWar())) {
            for (Path jar : Folders.filesUnder(war.getPath("WEB-INF/lib"))) {
                Folders.write(root.resolve(jar.toString()), Files.readAllBytes(jar));
            }
        }
        Folders.write(root.resolve("main.bt"), DEADLINE);
    }

    private static void addHostWebapp() throws URISyntaxException {
        Path root = webappWithTheJar("host");
        Folders.copy(Checkout.fetched("old-jackson-core.jar"), root.resolve("WEB-INF/lib/a-jackson.jar"));
        Path classes = root.resolve("WEB-INF/classes");
        Folders.copy(
                Path.of(ShopFunctions.class.getResource("ShopFunctions.class").toURI())
                        .getParent(),
                classes.resolve(ShopFunctions.class.getPackageName().replace('.', '/')));
        Folders.write(classes.resolve("META-INF/services/dev.bt.engine.HostFunctions"), ShopFunctions.class.getName());
        Folders.write(root.resolve("page.jsp"), "jsp ${6 * 7} <jsp:include page='/tax.bt'/> end");
        Folders.write(root.resolve("data.json"), "[1]");
        Folders.write(root.resolve("tax.bt"), "print with_tax(100)");
        Folders.write(root.resolve("json.bt"), "print '{\"a\": [0.1, \"é\"]}'.parse_json()");
        Folders.write(root.resolve("library.bt"), """
                print ['Éa'.match(/é\\p{L}/i)[0], crypto('pass').password_verify(crypto('pass').password_hash())]
                print reqwest('http://127.0.0.1:' + web.get.port + web.base + '/tax.bt').send().body""");
        Folders.write(root.resolve("legacy/page.bt"), "print 'legacy ' + web.post.a");
        Folders.write(root.resolve("forms/save.bt"), "print [web.get, web.post, web.files.doc[0].file.read()]");
        Folders.write(root.resolve("admin/wipe.bt"), "fs('@/wiped.txt').write('')\nprint 'wiped by ' + web.user");
        Folders.write(root.resolve("WEB-INF/views/orders.bt"), "print web.attr.orders.join(' and ')");
    }

    private static void addConfiguredWebapp(String name, String descriptor) {
        Path root = webappWithTheJar(name);
        Folders.write(root.resolve("WEB-INF/web.xml"), descriptor);
        Folders.write(root.resolve("WEB-INF/bt/hello.bt"), DEADLINE);
    }

    private static Path webappWithTheJar(String name) {
        Folders.copy(Checkout.allInOneJar(), webapp(name).resolve("WEB-INF/lib/bt-servlet-all.jar"));
        return webapp(name);
    }

    private static Path webapp(String name) {
        return tomcat.base().resolve("webapps").resolve(name);
    }

    private static Reply get(String path) {
        return tomcat.client("").get(path);
    }

    @Test
    void theSampleWarServesItsPagesAndNothingPrivate() {
        assertThat(get("/sample/").body()).contains("Script your Java webapp", "/sample/static/site.css");
        assertThat(get("/sample/static/site.css").status()).isEqualTo(200);
        assertThat(get("/sample/notes/login").body()).contains("will not last");
        assertThat(get("/sample/.data/site.db").status()).isEqualTo(404);
        assertThat(get("/sample/_lib/page.bt").status()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/packed", "/unexploded"})
    void aWarFromTheCommandLineIsASiteOfItsOwn(String context) {
        Client client = tomcat.client(context);
        Reply first = client.get("/?name=%3CAda%3E");
        assertThat(first.body())
                .contains("<title>Welcome</title>", "Hello, &lt;Ada&gt;")
                .doesNotContain("visit");
        assertThat(first.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
        assertThat(client.get("/").body()).contains("visit 2");
        assertThat(client.get("/site.css").body()).isEqualTo("p {}");
        assertThat(client.get("/data.json").status()).isEqualTo(404);
        assertThat(client.get("/_page.bt").status()).isEqualTo(404);
        assertThat(Files.isDirectory(webapp(context.substring(1)))).isEqualTo(context.equals("/packed"));
    }

    @Test
    void theMavenDependencyNeedsNoConfiguration() {
        assertThat(get("/dependency/main.bt").body()).isEqualTo("30000");
    }

    @Test
    void theManualsDescriptorSetsRootPrefixAndDeadline() {
        assertThat(get("/configured/app/hello.bt").body()).isEqualTo("5000");
        assertThat(get("/configured/hello.bt").status()).isEqualTo(404);
        assertThat(tomcat.process().output()).containsOnlyOnce("BT_IO_TIMEOUT_MS=5000");
    }

    @Test
    void aMisspeltSettingStopsItsWebappAndSuggestsTheName() {
        assertThat(get("/misspelt/app/hello.bt").status()).isEqualTo(404);
        assertThat(tomcat.process().output()).containsPattern("BT_IO_TIMOUT_MS is not a setting.*BT_IO_TIMEOUT_MS");
    }

    @Test
    void theHostsServletJspAndFilesKeepWorking() {
        assertThat(tomcat.client("/host")
                        .post("/orders/new", "application/x-www-form-urlencoded", "a=1&b=%20")
                        .body())
                .isEqualTo("a=1&b=%20");
        assertThat(get("/host/page.jsp").body()).isEqualTo("jsp 42 120 end");
        assertThat(get("/host/data.json").body()).isEqualTo("[1]");
    }

    @Test
    void theHostKeepsItsJacksonAndScriptsTheirOwnLibraries() {
        assertThat(get("/host/orders/").body()).isEqualTo("jackson 2.12.7");
        assertThat(get("/host/json.bt").body()).isEqualTo("{\"a\":[0.1,\"é\"]}");
        assertThat(get("/host/library.bt?port=" + tomcat.port()).body()).isEqualTo("[\"Éa\",true]120");
    }

    @Test
    void theHostsServletForwardsToAPrivateView() {
        assertThat(get("/host/orders/view").body()).isEqualTo("tea and cups");
        assertThat(get("/host/WEB-INF/views/orders.bt").status()).isEqualTo(404);
    }

    @Test
    void theHostsFunctionsAreFoundAsAService() {
        assertThat(get("/host/tax.bt").body()).isEqualTo("120");
    }

    @Test
    void aPageRunsBehindAFilterWithoutAsync() {
        Reply reply = tomcat.client("/host").postForm("/legacy/page.bt", "a", "茶");
        assertThat(reply.header("X-Async")).isEqualTo("false");
        assertThat(reply.body()).isEqualTo("legacy 茶");
    }

    @Test
    void aFormThatAFilterConsumedStillReachesTheScript() {
        Client client = tomcat.client("/host");
        Reply plain = client.postForm("/forms/save.bt?q=1", "token", "t1", "text", "茶 😀");
        assertThat(plain.header("X-Token")).isEqualTo("t1");
        assertThat(plain.body()).isEqualTo("[{\"q\":\"1\"},{\"token\":\"t1\",\"text\":\"茶 😀\"},null]");

        Reply multipart = client.post("/forms/save.bt", "multipart/form-data; boundary=B", """
                --B
                Content-Disposition: form-data; name="token"

                t2
                --B
                Content-Disposition: form-data; name="doc"; filename="a.txt"

                茶
                --B--
                """.replace("\n", "\r\n"));
        assertThat(multipart.header("X-Token")).isEqualTo("t2");
        assertThat(multipart.body()).isEqualTo("[{},{\"token\":\"t2\"},\"茶\"]");
    }

    @Test
    void noScriptRunsBeforeAnAuthenticationFilterThatWasRegisteredLater() {
        for (String path : new String[] {
            "/admin/wipe.bt", "//admin/wipe.bt", "/x/../admin/wipe.bt", "/admin;x/wipe.bt", "/%61dmin/wipe.bt"
        }) {
            try (RawConnection connection = new RawConnection(tomcat.port())) {
                assertThat(connection.request("GET", "/host" + path).readReply().status())
                        .as(path)
                        .isEqualTo(401);
            }
        }
        assertThat(webapp("host").resolve("wiped.txt")).doesNotExist();

        Reply allowed = tomcat.client("/host")
                .request("GET", "/admin/wipe.bt")
                .header("X-Key", "open sesame")
                .send();
        assertThat(allowed.body()).isEqualTo("wiped by admin");
        assertThat(webapp("host").resolve("wiped.txt")).exists();
    }
}
