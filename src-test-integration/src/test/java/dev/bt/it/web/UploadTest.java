package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UploadTest {
    private static final Path DATA = Folders.temporary();
    private static final Sites SITES = new Sites(Webapp.of("own.html", "<p>").setting("BT_DATA_DIR", DATA));

    @AfterAll
    static void stop() {
        SITES.close();
        Folders.delete(DATA);
    }

    private static Reply upload(Site site, String filename, String script) {
        return site.client()
                .post(
                        Sites.page(site, script),
                        "multipart/form-data; boundary=cut",
                        "--cut\r\nContent-Disposition: form-data; name=\"photo\"; filename=\"" + filename
                                + "\"\r\n\r\n<script>1</script>\r\n--cut--");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aNameIsTheLastSegmentOfThePath(Container container) {
        Map.of(
                        "photos/a.jpg", "a.jpg",
                        "C:\\Users\\ida\\a.jpg", "a.jpg",
                        "12:30 <draft>?.txt", "12:30 <draft>?.txt",
                        "a\\\"b.txt", "a\"b.txt",
                        "a\0\33b.txt", "ab.txt",
                        "../..", "")
                .forEach((sent, seen) -> assertThat(upload(SITES.on(container), sent, "web.files.photo[0].filename")
                                .body())
                        .isEqualTo(seen));
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void anUploadIsNotPublishedAsAnActiveType(Container container) {
        Site site = SITES.on(container);
        String file = "photo = web.files.photo[0]\nfile = photo.file\nfs('static').create_dir()\n";
        for (String publishing : List.of(
                "file.move('static')",
                "file.copy('static/' + photo.filename)",
                "file.rename('static/' + photo.filename)",
                "file.rename('static/a.txt').rename('static/' + photo.filename)",
                "file.move(BT.data_dir()).move('static')",
                "box = BT.data_dir() + '/box'\nfile.move(box)\nfs(box).copy('static/box')")) {
            for (String name : List.of("x.html", "x.SVG", "x.xml", "x.js")) {
                try (CapturedLog log = new CapturedLog()) {
                    assertThat(upload(site, name, file + publishing).status())
                            .as("%s of %s", publishing, name)
                            .isEqualTo(500);
                    assertThat(log.text()).contains("a browser would run an upload");
                }
            }
        }
        assertThat(Folders.filesUnder(site.root().resolve("static")))
                .containsExactly(site.root().resolve("static/a.txt"));
        assertThat(upload(site, "x.png", file + "file.move('static')\nfs('own.html').copy('static/own.html')")
                        .status())
                .isEqualTo(200);

        String untyped =
                upload(site, "x", file + "file.move('static').basename()").body();
        assertThat(site.get("/static/" + untyped).header("X-Content-Type-Options"))
                .isEqualTo("nosniff");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void anActiveFileFromOutsideTheSiteIsSentInASandbox(Container container) {
        Site site = SITES.on(container);
        String policy = "Content-Security-Policy";
        String send = "send_file(web.files.photo[0].file.move(BT.data_dir()).path())\n";
        for (String name : List.of("x.html", "x.svg", "x.xhtml", "x.xml")) {
            assertThat(upload(site, name, send).header(policy)).as(name).isEqualTo("sandbox");
        }
        assertThat(upload(site, "x.html", "send_file(web.files.photo[0].path)").header(policy))
                .isEqualTo("sandbox");
        assertThat(upload(site, "x.bin", send + "header('Content-Type', 'Text/HTML')")
                        .header(policy))
                .isEqualTo("sandbox");
        assertThat(upload(site, "x.html", send + "header('" + policy + "', 'img-src *')")
                        .headers(policy))
                .containsExactly("img-src *");
        assertThat(upload(site, "x.png", send).header(policy)).isEmpty();
        assertThat(Sites.run(site, "send_file('own.html')").header(policy)).isEmpty();
    }

    @Test
    void theManualsRecipeKeepsAPhotoAndSendsItBack() throws IOException {
        String manual = Files.readString(Checkout.ROOT.resolve("docs/web.md"));
        List<String> scripts = Pattern.compile("(?s)```bt\n(.*?)```")
                .matcher(manual.substring(manual.indexOf("### Uploads"), manual.indexOf("## The response")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Site site = SITES.any();
        site.write("photo.bt", scripts.get(1));
        Reply photo = site.get("/" + upload(site, "../me.JPG", scripts.get(0)).header("Location"));
        assertThat(photo.header("Content-Type") + " " + photo.body()).isEqualTo("image/jpeg <script>1</script>");
        assertThat(upload(site, "me.html", scripts.get(0)).status()).isEqualTo(422);
        assertThat(Sites.run(site, scripts.get(0)).status()).isEqualTo(422);
        assertThat(site.get("/photo.bt?name=../x").status()).isEqualTo(404);
    }

    @Test
    void aLaterRequestCannotPublishAKeptUploadEither() {
        Site site = SITES.any();
        String kept = upload(site, "x.html", "web.files.photo[0].file.move(BT.data_dir()).path()")
                .body();
        String own = "fs('later').create_dir()\nfs('later/a.tmp').write('own')\n";
        for (String publishing : List.of(
                "fs(kept).copy('later/x.html')",
                "fs(kept).move('later')",
                "fs(kept).copy('later/a.tmp')\nfs('later/a.tmp').rename('later/x.svg')",
                "t = task(fn() { fs(kept).copy('later/x.js') })\nwhile !t.done() { sleep(2) }\nt.result()")) {
            try (CapturedLog log = new CapturedLog()) {
                assertThat(Sites.run(site, own + "kept = '" + kept + "'\n" + publishing)
                                .status())
                        .as(publishing)
                        .isEqualTo(500);
                assertThat(log.text()).contains("a browser would run an upload");
            }
        }
        assertThat(Sites.run(site, own + "fs('later/a.tmp').rename('later/map.xml').read()")
                        .body())
                .isEqualTo("own");
        assertThat(Sites.run(site, "fs('later').copy('again')").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void theDataFolderInsideASiteIsNoPartOfIt(Container container) {
        try (Sites sites = new Sites(Webapp.of("own.html", "<p>").setting("BT_DATA_IN_PROJECT", "on"))) {
            Site site = sites.on(container);
            Reply sent =
                    upload(site, "x.svg", "send_file(web.files.photo[0].file.rename(BT.data_dir() + '/x.svg').path())");
            assertThat(sent.body()).isEqualTo("<script>1</script>");
            assertThat(sent.header("Content-Security-Policy")).isEqualTo("sandbox");
            assertThat(site.root().resolve(".data/x.svg")).exists();
            for (String path : List.of("/.data/x.svg", "/%2Edata/x.svg", "/.data;a/x.svg", "/.data/")) {
                assertThat(site.get(path).status()).as(path).isIn(400, 404);
            }
            assertThat(site.get("/own.html").status()).isEqualTo(200);
            assertThat(Sites.run(site, "fs(BT.data_dir() + '/x.svg').copy('x.svg')")
                            .status())
                    .isEqualTo(500);
        }
    }

    @Test
    void aContainerHasNoDataFolderUntilOneIsNamed() {
        try (Sites sites = new Sites(Webapp.of("index.bt", "BT.data_dir()"));
                CapturedLog log = new CapturedLog()) {
            assertThat(sites.any().get("/index.bt").status()).isEqualTo(500);
            assertThat(log.text()).contains("needs the setting BT_DATA_DIR");
        }
    }
}
