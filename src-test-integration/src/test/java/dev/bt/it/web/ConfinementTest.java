package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.spi.Project;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementTest {
    private static Path outside;
    private static Sites sites;

    @BeforeAll
    static void start() throws IOException {
        outside = Folders.temporary();
        Folders.write(outside.resolve("secret.txt"), "SECRET");
        Folders.write(outside.resolve("shared/a.txt"), "shared");
        Folders.write(outside.resolve("data/code.bt"), "print 'SECRET'");
        Folders.write(outside.resolve("data/pack/code.bt"), "print 'SECRET'");
        Folders.write(outside.resolve("data/mail.html"), "# TPL\nhello");
        sites = new Sites(Webapp.of("WEB-INF/web.txt", "SECRET")
                .file("WEB-INF/code.bt", "print 'SECRET'")
                .file("page.bt", "// SECRET")
                .file("view.html", "# TPL\nSECRET")
                .file("sub/a.txt", "a")
                .file("begun.txt", "# T")
                .setting("BT_DATA_DIR", outside.resolve("data"))
                .setting("BT_FS_ROOTS", outside.resolve("shared")));
        Path root = sites.any().root();
        Files.createSymbolicLink(root.resolve("out"), outside);
        Files.createSymbolicLink(root.resolve("dangling.txt"), outside.resolve("made.txt"));
        Files.createSymbolicLink(root.resolve("alias.txt"), Path.of("page.bt"));
        Files.createSymbolicLink(root.resolve("inside"), Path.of("sub"));
    }

    @AfterAll
    static void stop() {
        sites.close();
        Folders.delete(outside);
    }

    private static Reply run(String script) {
        return sites.run(script.replace("OUT", Project.text(outside)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs('OUT/secret.txt').read()",
                "fs('OUT/data/../secret.txt').read()",
                "fs('..').list()",
                "fs('out/secret.txt').read()",
                "fs('out/made.txt').write('x')",
                "fs('dangling.txt').write('x')",
                "fs('WEB-INF/web.txt').read()",
                "fs('sub/../web-inf/x').write('x')",
                "fs('new.bt').write('x')",
                "fs('new.JSP').write('x')",
                "fs('new.bt.').write('x')",
                "fs('alias.txt').write('x')",
                "fs('page.bt').delete()",
                "fs('sub/a.txt').rename('a.bt')",
                "fs('OUT/data/pack').copy('pack')",
                "fs('OUT/data/pack').move('sub')",
                "fs('sub/../plain.txt').write('x')",
                "fs('@/sub/../page.bt').read()",
                "fs('sub/a.txt').copy('sub/../b.txt')",
                "include('sub/../view.html')",
                "fs('view.html').write('x')",
                "fs('view.html').append('x')",
                "fs('view.html').delete()",
                "fs('sub/a.txt').copy('view.html')",
                "fs('new.html').write('# TPL')",
                "fs('new.html').write('#' + ' '.repeat(300) + 'TPL')",
                "fs('new.html').atomic_write('#TPL raw')",
                "fs('new.html').update(text -> '# TPL')",
                "fs('begun.txt').append('PL')",
                "fs('sub/a.txt').prepend('# TPL ')",
                "fs('OUT/data/mail.html').copy('new.html')",
                "fs('OUT/data/mail.html').move('sub')",
                "db.open('sqlite:shop.db').exec('create table a (n)')",
                "sqlite('@/sub/.shop', {wal: true})",
                "db.exec('vacuum into ?', cur_root() + '/copy.db')",
                "db.exec('attach ? as other', cur_root() + '/inside/other.db')",
                "db.exec('; attach ? as other', 'OUT/made.txt')",
                "db.open('jdbc:h2:OUT/made.txt').value('select 1')",
                "db.open('jdbc:h2:file://OUT/made.txt').value('select 1')",
                "db.open('jdbc:wrapper:sqlite://tmp/made.txt')",
                "db.open('jdbc:' + 'w:'.repeat(500000) + 'h2://tmp/made.txt')",
                "include('WEB-INF/code.bt')",
                "include('OUT/data/code.bt')",
                "send_file('OUT/secret.txt')",
                "send_file('WEB-INF/web.txt')",
                "send_file('sub/../sub/a.txt')",
                "send_file('page.bt')",
                "send_file('alias.txt')",
                "send_file('view.html')"
            })
    void aPathOutOfReachIsRefusedAndCannotBeCaught(String call) {
        try (CapturedLog log = new CapturedLog()) {
            Reply reply = run("try { print " + call + " } catch problem { print 'caught' }");
            assertThat(reply.status()).isEqualTo(500);
            assertThat(log.text()).contains("refuse");
        }
        assertThat(outside.resolve("made.txt")).doesNotExist();
        assertThat(sites.any().root().resolve("page.bt")).hasContent("// SECRET");
        assertThat(sites.any().root().resolve("view.html")).hasContent("# TPL\nSECRET");
        assertThat(sites.any().root().resolve("new.html")).doesNotExist();
    }

    @Test
    void theSiteTheDataFolderAndTheNamedRootsAreInReach() {
        String script = """
                fs(BT.data_dir() + '/kept.bt').write('data')
                fs('sub/new/deep').create_dir()
                [fs('inside/a.txt').read(), fs('OUT/data/kept.bt').read(), fs('OUT/shared/a.txt').read(), fs('out/shared/a.txt').read()]
                """;
        assertThat(run(script).body()).isEqualTo("[\"a\",\"data\",\"shared\",\"shared\"]");
    }

    @Test
    void aJoinedNameCannotLeaveItsFolder() {
        assertThat(run("fs(path.join('sub', 'a.txt')).read()").body()).isEqualTo("a");
        for (String name : List.of("'../sub/a.txt'", "'..'", "cur_root() + '/sub/a.txt'")) {
            assertThat(run("path.join('inside', " + name + ")").status())
                    .as(name)
                    .isEqualTo(500);
        }
    }

    @Test
    void aTaskIsConfinedLikeItsRequest() {
        assertThat(run("t = task(fn() { fs('OUT/secret.txt').read() })\nwhile !t.done() { sleep(2) }\nt.error()")
                        .body())
                .contains("is refused");
    }

    @Test
    void leadingDotsAndTemplatesOutsideTheSiteAreAllowed() {
        String script = """
                fs(BT.data_dir() + '/draft.html').write('# TPL')
                fs('notes..md').write('# TPLs explained')
                fs('./../' + fs('@').basename() + '/sub/a.txt').read()
                """;
        assertThat(run(script).body()).isEqualTo("a");
    }

    @Test
    void aDatabaseMayBeWhereNobodyCanDownloadIt() {
        assertThat(
                        run("[db.open('sqlite:OUT/shared/a.db').value('select 1'), db.open('jdbc:h2:mem:a').value('select 2'),"
                                        + " type(db.open('jdbc:sqlserver://localhost;database=a'))]")
                                .body())
                .isEqualTo("[1,2,\"Db\"]");
        try (CapturedLog log = new CapturedLog();
                Site site = Webapp.of("static/a.css", "")
                        .setting("BT_WEB_SITE", true)
                        .setting("BT_DB_URL", "sqlite:static/site.db")
                        .start()) {
            assertThat(Sites.run(site, "db.open('sqlite:shop.db').exec('create table a (n)'); 'made'")
                            .body())
                    .isEqualTo("made");
            assertThat(site.get("/shop.db").status()).isEqualTo(404);
            assertThat(site.get("/shop.db-wal").status()).isEqualTo(404);
            assertThat(Sites.run(site, "db.value('select 1')").status()).isEqualTo(500);
            assertThat(log.text()).contains("'static/site.db' is refused: visitors could download");
        }
    }
}
