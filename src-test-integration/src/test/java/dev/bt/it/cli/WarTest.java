package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.RedisServer;
import dev.bt.it.harness.StockTomcat;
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
        Folders.write(folder.resolve("sub/a_test.bt"), "mysql()");
        Folders.write(folder.resolve("out.war"), "an earlier one");
        Files.createSymbolicLink(folder.resolve("source.txt"), page);

        assertThat(war(0, "war", ".", "-o", "out.war")).contains("left out source.txt");

        assertThat(names(folder.resolve("out.war")))
                .containsExactlyInAnyOrder("index.bt", "WEB-INF/web.xml", "WEB-INF/lib/bt-servlet-all.jar");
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
        Folders.write(folder.resolve("shop/home.bt"), "db.all('select 1')");
        try (ChildProcess bt =
                new ChildProcess(ChildProcess.javaJar(jar, "war", "shop").directory(folder.toFile()))) {
            assertThat(bt.awaitExit()).as(bt.output()).isZero();
            assertThat(bt.output()).contains("sqlite-jdbc.jar is missing");
        }
        try (FileSystem war = FileSystems.newFileSystem(folder.resolve("shop.war"))) {
            assertThat(Files.readString(war.getPath("WEB-INF/web.xml")))
                    .containsSubsequence("茶店", "home.bt", "index.bt", "</welcome-file-list>", "BT_WEB_SITE");
            assertThat(war.getPath("WEB-INF/lib/bt-servlet-all.jar")).isNotEmptyFile();
        }
    }

    private List<String> libraries() throws IOException {
        return names(folder.resolve("shop.war")).stream()
                .filter(name -> name.startsWith("WEB-INF/lib/"))
                .map(name -> name.substring("WEB-INF/lib/".length()))
                .toList();
    }

    private void writeSetting(String name, String value) {
        Folders.write(folder.resolve("shop/WEB-INF/web.xml"), """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                  <!-- BT_MYSQL_URL would work too. -->
                  <context-param><param-name>%s</param-name><param-value>%s</param-value></context-param>
                </web-app>""".formatted(name, value));
    }

    @Test
    void itPacksWhatScriptsAndTheirIncludesNameAndTellsOfTheGpl() throws IOException {
        Folders.write(folder.resolve("shop/index.bt"), "include('_lib/a.inc')");
        Folders.write(folder.resolve("shop/_lib/a.inc"), "include('0.inc')");
        Folders.write(folder.resolve("shop/_lib/0.inc"), "mysql().query('select 1').all()");
        Folders.write(folder.resolve("shop/page.html"), "# TPL\n<meta content='width=device-width'>${sqlite('a.db')}");
        Folders.write(folder.resolve("shop/notes.txt"), "modbus");

        assertThat(war(0, "war", "shop")).contains("5 files of the site", "mysql: mysql-connector-j.jar", "GPL");
        assertThat(libraries())
                .containsExactlyInAnyOrder("bt-servlet-all.jar", "mysql-connector-j.jar", "sqlite-jdbc.jar");

        assertThat(war(0, "war", "shop", "--without", "mysql,sqlite", "--with", "serial"))
                .doesNotContain("GPL");
        assertThat(libraries()).containsExactlyInAnyOrder("bt-servlet-all.jar", "jSerialComm.jar");
    }

    @Test
    void theDescriptorChoosesTheDriverOfDbAndTheSitesOwnJarsStay() throws IOException {
        Folders.write(folder.resolve("shop/index.bt"), "db.all('select 1')\nmysql");
        Folders.write(folder.resolve("shop/WEB-INF/lib/mysql-connector-java-8.0.1.jar"), "");
        writeSetting("BT_DB_URL", "postgres://localhost/shop");

        assertThat(war(0, "war", "shop")).doesNotContain("BT_DATA_DIR");
        assertThat(libraries())
                .containsExactlyInAnyOrder("bt-servlet-all.jar", "postgresql.jar", "mysql-connector-java-8.0.1.jar");
    }

    @Test
    void aDataFolderReplacesTheDescriptorsAndMustBeAbsolute() throws IOException {
        writeSetting("BT_DATA_DIR", "/old");
        assertThat(war(1, "war", "shop", "--data-dir", "data")).contains("absolute path");
        war(0, "war", "shop", "--data-dir", "/srv/a&b");
        try (FileSystem war = FileSystems.newFileSystem(folder.resolve("shop.war"))) {
            assertThat(Files.readString(war.getPath("WEB-INF/web.xml")))
                    .containsOnlyOnce("BT_DATA_DIR")
                    .contains("/srv/a&amp;b")
                    .doesNotContain("/old");
        }
        assertThat(libraries()).containsExactly("bt-servlet-all.jar");
    }

    @Test
    void theJobLibraryIsPackedWithAllThatItNeeds() throws Exception {
        try (StockTomcat tomcat = new StockTomcat()) {
            Folders.write(folder.resolve("shop/index.bt"), "db.transaction(tx -> tx.enqueue('_job.bt'))");
            Folders.write(folder.resolve("shop/_job.bt"), "println 'the job has run'");
            assertThat(war(
                            0,
                            "war",
                            "shop",
                            "--data-dir",
                            folder.resolve("data").toString()))
                    .contains("jobs: db-scheduler.jar");
            tomcat.deploy(folder.resolve("shop.war"), "shop.war").start();
            assertThat(tomcat.client("/shop").get("/").status()).isEqualTo(200);
            tomcat.process().awaitOutput("the job has run");
            assertThat(tomcat.process().output()).doesNotContain("NoClassDefFoundError", "SLF4J", "SEVERE");
        }
    }

    @Test
    void theRedisClientIsPackedWithAllThatItNeeds() throws Exception {
        try (RedisServer redis = new RedisServer();
                StockTomcat tomcat = new StockTomcat()) {
            writeSetting("BT_REDIS_URL", redis.url());
            Folders.write(folder.resolve("shop/index.bt"), "publish('news', 1)\n'sent'");
            assertThat(war(0, "war", "shop")).contains("redis: jedis.jar");
            tomcat.deploy(folder.resolve("shop.war"), "shop.war").start();
            assertThat(tomcat.client("/shop").get("/").body()).isEqualTo("sent");
            assertThat(tomcat.process().output()).doesNotContain("NoClassDefFoundError", "SLF4J", "SEVERE");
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
