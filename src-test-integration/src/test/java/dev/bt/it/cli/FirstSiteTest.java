package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.StockTomcat;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way from an empty folder to a deployed site, as getting started tells it. */
class FirstSiteTest {
    @TempDir
    Path installation;

    @TempDir
    Path folder;

    @BeforeEach
    void install() {
        Folders.copy(Checkout.cliJar(), installation.resolve("bt.jar"));
        Folders.copy(Checkout.cliJar().resolveSibling("lib"), installation.resolve("lib"));
    }

    private ChildProcess start(String... arguments) {
        return new ChildProcess(
                ChildProcess.javaJar(installation.resolve("bt.jar"), arguments).directory(folder.toFile()));
    }

    private String bt(int status, String... arguments) {
        try (ChildProcess bt = start(arguments)) {
            assertThat(bt.awaitExit()).as(bt.output()).isEqualTo(status);
            return bt.output();
        }
    }

    private static Reply addProduct(Client visitor, String name) {
        String token = visitor.get("/").body().replaceFirst("(?s).*name=\"token\" value=\"([^\"]+)\".*", "$1");
        return visitor.postForm("/products", "token", token, "name", name, "price", "4.5");
    }

    @Test
    void aNewSiteIsTestedServedPackedAndDeployed(@TempDir Path data) throws IOException {
        assertThat(bt(0, "new", "shop")).contains("bt test shop");
        assertThat(bt(0, "test", "shop")).endsWith("\n4 passed, 0 failed\n");
        assertThat(bt(0, "check", "shop")).contains("0 errors, 0 warnings");
        assertThat(folder.resolve("shop/.data")).doesNotExist();

        try (ChildProcess server = start("serve", "shop", "--dev", "--port", "0")) {
            Client visitor = new Client(server.awaitOutput("at (http:\\S+)/\n").group(1));
            addProduct(visitor, "Trial");
            assertThat(visitor.get("/products/1").body()).contains("Trial", "4.50");
            for (String path : List.of(
                    "/_tests/products_test.bt", "/.data/site.db", "/_migrations/001_products.sql", "/products/x")) {
                assertThat(visitor.get(path).status()).as(path).isEqualTo(404);
            }
            server.stop();
        }
        assertThat(folder.resolve("shop/.data/site.db")).exists();

        String advice = bt(0, "war", "shop");
        assertThat(advice)
                .contains("sqlite-jdbc.jar", "conf/Catalina/localhost/shop.xml")
                .doesNotContain("mysql-connector", "jSerialComm", "postgresql.jar");
        String context =
                advice.substring(advice.indexOf("<Context>"), advice.indexOf("</Context>") + "</Context>".length());
        bt(
                0,
                "war",
                "shop",
                "-o",
                "direct.war",
                "--data-dir",
                data.resolve("direct").toString());
        try (StockTomcat tomcat = new StockTomcat()) {
            Folders.write(
                    tomcat.base().resolve("conf/Catalina/localhost/shop.xml"),
                    context.replace("/var/lib/shop", data.toString()));
            tomcat.deploy(folder.resolve("shop.war"), "shop.war")
                    .deploy(folder.resolve("shop.war"), "unset.war")
                    .deploy(folder.resolve("direct.war"), "direct.war")
                    .start();

            Client visitor = tomcat.client("/shop");
            assertThat(addProduct(visitor, "Tea").header("Location")).isEqualTo("/shop/");
            assertThat(visitor.get("/").body())
                    .contains("Added Tea.", "/shop/static/site.css")
                    .doesNotContain("Trial");
            assertThat(visitor.get("/static/site.css").status()).isEqualTo(200);
            assertThat(data.resolve("site.db")).exists();
            assertThat(tomcat.client("/direct").get("/").body()).contains("no products yet");
            assertThat(data.resolve("direct/site.db")).exists();
            assertThat(tomcat.process().output()).contains("db has no database", "BT_DATA_DIR");
        }
    }

    @Test
    void itWritesEveryFileOfTheStarterAndOverNone() throws IOException {
        Folders.write(folder.resolve(".git/config"), "");
        bt(0, "new", ".");
        Path starter = Checkout.ROOT.resolve("bt-cli/src/main/resources/dev/bt/cli/starter");
        for (Path file : Folders.filesUnder(starter)) {
            assertThat(folder.resolve(starter.relativize(file))).hasSameBinaryContentAs(file);
        }
        Path mine = Folders.write(folder.resolve("_app.bt"), "mine");
        assertThat(bt(1, "new", ".")).contains("is not empty");
        assertThat(mine).hasContent("mine");
    }
}
