package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes into a WAR. {@code StockTomcatTest} deploys one. */
class WarTest {
    @TempDir
    Path folder;

    private String war(int status, String... arguments) {
        try (ChildProcess bt = ChildProcess.bt(folder, arguments)) {
            assertThat(bt.awaitExit()).as(bt.output()).isEqualTo(status);
            return bt.output();
        }
    }

    private static List<String> names(Path war) throws IOException {
        try (FileSystem archive = FileSystems.newFileSystem(war)) {
            return Folders.filesUnder(archive.getPath("")).stream()
                    .map(Path::toString)
                    .toList();
        }
    }

    @Test
    void itLeavesOutHistoryLinksAndItself() throws IOException {
        Path page = Folders.write(folder.resolve("index.bt"), "1");
        Folders.write(folder.resolve(".git/config"), "");
        Folders.write(folder.resolve(".data/site.db"), "");
        Folders.write(folder.resolve("out.war"), "an earlier one");
        Files.createSymbolicLink(folder.resolve("source.txt"), page);

        assertThat(war(0, "war", ".", "-o", "out.war")).contains("left out source.txt");

        assertThat(names(folder.resolve("out.war")))
                .containsExactlyInAnyOrder(
                        "index.bt",
                        "WEB-INF/web.xml",
                        "WEB-INF/lib/bt-servlet-all.jar",
                        "WEB-INF/lib/mysql-connector-j.jar",
                        "WEB-INF/lib/postgresql.jar",
                        "WEB-INF/lib/sqlite-jdbc.jar");
    }

    @Test
    void itLeavesOutSecretsAndBackupsOfScriptsWithAWarning() throws IOException {
        List<String> unwanted = List.of(".env", "api/.env.local", "static/p.bt~", "p.bt.bak", "index.bt.txt");
        unwanted.forEach(name -> Folders.write(folder.resolve("shop/" + name), "KEY = 1"));
        Folders.write(folder.resolve("shop/p.bt"), "1");

        assertThat(war(0, "war", "shop"))
                .contains(
                        unwanted.stream().map(name -> "left out " + name + ",").toList());

        assertThat(names(folder.resolve("shop.war")))
                .filteredOn(name -> !name.startsWith("WEB-INF"))
                .containsExactly("p.bt");
    }

    @Test
    void aCopyOfTheJarCompletesTheSitesOwnDescriptor() throws IOException {
        Path jar = Files.copy(Checkout.cliJar(), folder.resolve("bt.jar"));
        Folders.write(folder.resolve("shop/WEB-INF/web.xml"), """
                \uFEFF<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">\r
                  <display-name>茶店</display-name>\r
                  <welcome-file-list><welcome-file>home.bt</welcome-file></welcome-file-list>\r
                </web-app>""");
        try (ChildProcess bt =
                new ChildProcess(ChildProcess.javaJar(jar, "war", "shop").directory(folder.toFile()))) {
            assertThat(bt.awaitExit()).as(bt.output()).isZero();
        }
        try (FileSystem war = FileSystems.newFileSystem(folder.resolve("shop.war"))) {
            assertThat(Files.readString(war.getPath("WEB-INF/web.xml")))
                    .containsSubsequence("茶店", "home.bt", "index.bt", "</welcome-file-list>", "BT_WEB_SITE");
            assertThat(war.getPath("WEB-INF/lib/bt-servlet-all.jar")).isNotEmptyFile();
        }
    }

    @Test
    void aFailureKeepsTheEarlierWar() {
        Path descriptor = Folders.write(folder.resolve("shop/WEB-INF/web.xml"), "<web-app>");
        Path earlier = Folders.write(folder.resolve("shop.war"), "an earlier one");

        assertThat(war(1, "war", "shop")).hasLineCount(1).startsWith("bt: WEB-INF/web.xml is not valid");
        assertThat(war(1, "war", "shop", "-o", "shop.war/inside.war"))
                .startsWith("bt: cannot pack shop.war/inside.war: ");

        assertThat(earlier).hasContent("an earlier one");
        assertThat(Folders.filesUnder(folder)).containsExactlyInAnyOrder(descriptor, earlier);
    }
}
