package dev.bt.it.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.catalina.core.StandardContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RoutingTest {
    private static final String PAGE = "// SOURCE\n'ran ' + web.url";
    private static final String ERROR_PAGE = "print 'sorry ' + web.error.status";
    private static final Sites SITES = new Sites(Webapp.of("a.bt", PAGE)
            .file("shop/index.bt", PAGE)
            .file("中 文.bt", PAGE)
            .file("_part.bt", PAGE)
            .file("_lib/index.bt", PAGE)
            .file(".git/a.bt", PAGE)
            .file("WEB-INF/a.bt", PAGE)
            .file("view.bt", "\uFEFF# TPL\r\nSOURCE")
            .file("notes.md", "the host's business"));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aUrlRunsItsPage(Container container) {
        Site site = SITES.on(container);
        assertThat(site.get("/a.bt").body()).isEqualTo("ran a.bt");
        assertThat(site.get("/shop/").body()).isEqualTo("ran shop/index.bt");
        assertThat(site.get("/%E4%B8%AD%20%E6%96%87.bt").body()).isEqualTo("ran %E4%B8%AD%20%E6%96%87.bt");
        assertThat(site.get("/notes.md").body()).isEqualTo("the host's business");
        assertThat(site.client().request("PROPFIND", "/a.bt").send().status()).isEqualTo(405);
        for (String path : List.of(
                "/none.bt", "/_part.bt", "/_lib/", "/_lib/index.bt", "/.git/a.bt", "/WEB-INF/a.bt", "/view.bt")) {
            assertThat(site.get(path).status()).as(path).isEqualTo(404);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void noSpellingOfAUrlGivesTheSource(Container container) throws IOException {
        Site site = SITES.on(container);
        Files.createSymbolicLink(site.root().resolve("link.txt"), Path.of("a.bt"));
        site.write("upper.BT", PAGE);
        for (String target :
                List.of("/a.bt;x", "/a%2ebt", "/a.bt/.", "/a.bt/x/..", "/./a.bt", "//a.bt", "/shop/../a.bt")) {
            Reply reply = Sites.raw(site, target);
            assertThat(reply.status() == 200 ? reply.body() : reply.status())
                    .as(target)
                    .isIn("ran a.bt", 400, 404);
        }
        for (String target : List.of(
                "/a.bt/",
                "/a.BT",
                "/upper.BT",
                "/a.bt%20",
                "/a.bt.",
                "/a.bt%00",
                "/a.bt::$DATA",
                "/a.bt%2f",
                "/a.bt%5c",
                "/x/../WEB-INF/a.bt",
                "/web-inf/a.bt",
                "/../a.bt",
                "/%2e%2e/a.bt",
                "/link.txt")) {
            Reply reply = Sites.raw(site, target);
            assertThat(reply.status()).as(target).isIn(400, 404);
            assertThat(reply.body()).as(target).doesNotContain("SOURCE");
        }
    }

    @Test
    void anEditOrDeletionTakesEffectOnTheNextRequest() throws IOException {
        Site site = SITES.any();
        Path page = site.write("edited.bt", "'one'");
        assertThat(site.get("/edited.bt").body()).isEqualTo("one");
        site.write("edited.bt", "'two'");
        assertThat(site.get("/edited.bt").body()).isEqualTo("two");
        site.write("edited.bt", "# TPL\nSOURCE");
        assertThat(site.get("/edited.bt").status()).isEqualTo(404);
        site.write("edited.bt", "'three'");
        assertThat(site.get("/edited.bt").body()).isEqualTo("three");
        Files.delete(page);
        assertThat(site.get("/edited.bt").status()).isEqualTo(404);
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aSiteOfItsOwnPublishesOnlyAssets(Container container) {
        List<String> published =
                List.of("a.css", "img/b.PNG", "doc.txt", "static/data.csv", ".well-known/security", "help/index.html");
        List<String> withheld = List.of(
                "data.json",
                "db.sqlite",
                "run.inc",
                ".env",
                "_draft.html",
                "_x/a.css",
                "static/.secret",
                "static/_a.css",
                "a.bt~",
                "page.jsp");
        Webapp webapp = Webapp.of("_error.bt", ERROR_PAGE)
                .file("view.html", "#TPL\nx")
                .file("static/view.txt", "# TPL raw\nx")
                .file("tpl/index.html", "# TPL\nx")
                .file("shop/index.bt", PAGE)
                .setting("BT_WEB_SITE", "on")
                .setting("BT_WEB_ERROR_PAGE", "_error.bt");
        published.forEach(path -> webapp.file(path, "public"));
        withheld.forEach(path -> webapp.file(path, "private"));
        try (Site site = webapp.start(container)) {
            published.forEach(
                    path -> assertThat(site.get("/" + path).body()).as(path).isEqualTo("public"));
            assertThat(site.get("/help/").body()).isEqualTo("public");
            assertThat(site.get("/shop/").body()).isEqualTo("ran shop/index.bt");
            assertThat(site.get("/shop").header("Location")).endsWith("/shop/");
            List<String> others = List.of("view.html", "static/view.txt", "tpl/", "img/", "none.css", "none.bt");
            Stream.concat(withheld.stream(), others.stream()).forEach(path -> {
                Reply reply = site.get("/" + path);
                assertThat(reply.status() + " " + reply.body()).as(path).isEqualTo("404 sorry 404");
            });
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFrontControllerTakesEveryPathButTheStaticOnes(Container container) {
        Webapp webapp = Webapp.of("main.bt", "// SOURCE\nweb.base + ' ' + web.url")
                .file("other.bt", PAGE)
                .file("static/a.css", "styles")
                .file("static/b.bt", PAGE)
                .contextPath("/shop")
                .setting("BT_WEB_ENTRY", "main.bt");
        try (Site site = webapp.start(container)) {
            assertThat(site.get("/").body()).isEqualTo("/shop ");
            assertThat(site.get("/other.bt").body()).isEqualTo("/shop other.bt");
            String oddlySpelt = "/%61dmin;v=1/caf%c3%a9%3F?q";
            assertThat(Sites.raw(site, "/shop" + oddlySpelt).body()).isEqualTo("/shop admin/caf%C3%A9%3F");
            Reply dotted = Sites.raw(site, "/shop/x/.." + oddlySpelt);
            if (container == Container.UNDERTOW_2) {
                // It leaves the dots in, so its constraints have not judged the path that they lead to.
                assertThat(dotted.status()).isEqualTo(404);
            } else {
                assertThat(dotted.body()).isEqualTo("/shop admin/caf%C3%A9%3F");
            }
            assertThat(site.get("/static/a.css").body()).isEqualTo("styles");
            assertThat(site.client().request("HEAD", "/static/a.css").send().header("Content-Length"))
                    .isEqualTo("6");
            assertThat(site.get("/static/none.css").status()).isEqualTo(404);
            assertThat(site.get("/static/b.bt").status()).isEqualTo(404);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aPrefixAndAPrivateRootLeaveTheRestToTheHost(Container container) {
        Webapp webapp = Webapp.of("WEB-INF/bt/a.bt", "include('_b.bt')")
                .file("WEB-INF/bt/_b.bt", "print web.url")
                .file("WEB-INF/bt/shop/index.bt", PAGE)
                .file("a.bt", PAGE)
                .file("host.txt", "host")
                .setting("BT_WEB_ROOT", "/WEB-INF/bt")
                .setting("BT_WEB_PREFIX", "/app/");
        try (Site site = webapp.start(container)) {
            assertThat(site.get("/app/a.bt").body()).isEqualTo("a.bt");
            Reply folder = site.get("/app/shop/");
            Reply index = folder.status() == 307 ? site.get("/app/shop/" + folder.header("Location")) : folder;
            assertThat(index.body()).isEqualTo("ran shop/index.bt");
            assertThat(site.get("/a.bt").status()).isEqualTo(404);
            assertThat(site.get("/application/a.bt").status()).isEqualTo(404);
        }
        try (Site site = webapp.setting("BT_WEB_ENTRY", "a.bt").start(container)) {
            assertThat(site.get("/app/x/y").body()).isEqualTo("x/y");
            assertThat(site.get("/host.txt").body()).isEqualTo("host");
        }
    }

    @Test
    void swappingALinkedRootTakesEffectOnTheNextRequest(@TempDir Path releases) throws IOException {
        for (String release : List.of("one", "two")) {
            Folders.write(releases.resolve(release + "/a.bt"), "include('@/_name.bt')");
            Folders.write(releases.resolve(release + "/_name.bt"), "print '" + release + "'");
        }
        Path current = Files.createSymbolicLink(releases.resolve("current link"), Path.of("one"));
        try (Site site =
                Webapp.of("x.txt", "").setting("BT_WEB_ROOT", "file:" + current).start()) {
            assertThat(site.get("/a.bt").body()).isEqualTo("one");
            Files.move(
                    Files.createSymbolicLink(releases.resolve("next"), Path.of("two")),
                    current,
                    StandardCopyOption.ATOMIC_MOVE);
            assertThat(site.get("/a.bt").body()).isEqualTo("two");
        }
    }

    private static Path archive(Path file, String folder) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : new TreeMap<>(Map.of(
                            "",
                            "",
                            "a.bt",
                            "include('lib/b.bt')",
                            "lib/",
                            "",
                            "lib/b.bt",
                            "print fs('c.txt').read()",
                            "lib/c.txt",
                            "packed"))
                    .entrySet()) {
                jar.putNextEntry(new JarEntry(folder + entry.getKey()));
                jar.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    @Test
    void aRootMayBePackedInAWarOrOnTheClassPath(@TempDir Path folder) throws IOException {
        Path war = archive(folder.resolve("site.war"), "scripts/");
        Webapp packed = Webapp.of("x.txt", "")
                .setting("BT_WEB_ROOT", "/scripts")
                .tomcat(context -> {
                    context.setDocBase(war.toString());
                    ((StandardContext) context).setUnpackWAR(false);
                });
        try (Site site = packed.start()) {
            assertThat(site.get("/a.bt").body()).isEqualTo("packed");
        }
        byte[] jar = Files.readAllBytes(war);
        try (Site site = Webapp.of("x.txt", "")
                .file("WEB-INF/lib/site.jar", jar)
                .setting("BT_WEB_ROOT", "classpath:scripts")
                .start()) {
            assertThat(site.get("/a.bt").body()).isEqualTo("packed");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BT_WEB_ROOT, /none, BT_WEB_ROOT must name a folder",
        "BT_WEB_ROOT, /WEB-INF, use a folder inside it",
        "BT_WEB_ENTRY, none.bt, there is no 'none.bt'",
        "BT_WEB_PREFIX, /a/*, BT_WEB_PREFIX must be a plain path",
        "BT_FS_ROOTS, none, BT_FS_ROOTS must list folders",
        "BT_IO_BLOCKING_WORKERS, 65, between 1 and 64",
        "BT_WEB_DEBUGG, on, BT_WEB_DEBUG'"
    })
    void aBadSettingStopsStartUp(String name, String value, String message) {
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(() -> Webapp.of("WEB-INF/x", "")
                            .setting(name, value)
                            .start()
                            .close())
                    .isInstanceOf(IllegalStateException.class);
            assertThat(log.text()).contains(message);
        }
    }
}
