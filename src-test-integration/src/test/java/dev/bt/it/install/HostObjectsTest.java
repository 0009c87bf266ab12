package dev.bt.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.StockTomcat;
import dev.bt.it.harness.Webapp;
import dev.bt.it.install.host.Catalogue;
import dev.bt.servlet.BtFilter;
import dev.bt.testing.Folders;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.tomcat.util.descriptor.web.ErrorPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlite.SQLiteDataSource;

/** A webapp without a framework, which offers its service through a context attribute. */
public class HostObjectsTest {
    private static final String PAGE = """
            for 100 { product = catalogue.find(web.get.id) }
            print product.similar[0].price + ' ' + catalogue.echo({name: 'a', sizes: [1]}) + catalogue.count({text: 'ab'})
            try { catalogue.find(2) } catch e { print ' ' + e.message }""";
    private static final String SHOWN = "19.90 {\"name\":\"a\",\"sizes\":[1]}2 no product 2";

    public static final class Offering implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            new Catalogue().contextInitialized(new ServletContextEvent(context));
            context.setInitParameter("shop.name", "Tea & Co");
        }
    }

    public static final class OfferingADatabase implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            SQLiteDataSource database = new SQLiteDataSource();
            database.setUrl("jdbc:sqlite::memory:");
            database.setCacheSize(1234);
            new BtFilter().dataSource(database).install(context);
        }
    }

    @Test
    void theFiltersDataSourceIsDb() {
        Webapp webapp = Webapp.of("main.bt", "db.value('pragma cache_size')").host(OfferingADatabase.class);
        try (Site site = webapp.start()) {
            assertThat(site.get("/main.bt").body()).isEqualTo("1234");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPageCallsTheService(Container container) {
        Webapp webapp = Webapp.of("main.bt", PAGE)
                .file("name.bt", "BT.setting('shop.name')")
                .file("webapp.bt", "catalogue.find(1).webapp")
                .host(Offering.class);
        try (Site site = webapp.start(container)) {
            assertThat(site.get("/main.bt?id=1").body()).isEqualTo(SHOWN);
            assertThat(site.get("/name.bt").body()).isEqualTo("Tea & Co");
            assertThat(site.get("/webapp.bt").status()).isEqualTo(500);
        }
    }

    @Test
    void aHungCallEndsAtTheDeadlineAndFreesItsWorker() {
        Webapp webapp = Webapp.of("hang.bt", "try { catalogue.hang() } catch e {}")
                .file("next.bt", "sleep(1)\n'next'")
                .setting("BT_IO_TIMEOUT_MS", 300)
                .setting("BT_IO_BLOCKING_WORKERS", 1)
                .host(Offering.class);
        try (Site site = webapp.start()) {
            assertThat(site.get("/hang.bt").body()).startsWith("I/O blocking task execution exceeds 300 milliseconds");
            Await.until("the worker is free", () -> site.get("/next.bt").body().equals("next"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TOMCAT_11", "JETTY_12"})
    void aFailureGoesToTheHostsErrorPageButAFixedSentenceStays(Container container) {
        Webapp webapp = Webapp.of("fail.bt", "throw 'SECRET'")
                .file("rejected.bt", "vwait()")
                .file("_sorry.bt", "# TPL\nSorry ${web.error.status}")
                .file("WEB-INF/web.xml", """
                        <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                          <error-page><error-code>500</error-code><location>/_sorry.bt</location></error-page>
                        </web-app>""");
        if (container == Container.TOMCAT_11) {
            // The embedded Tomcat reads no web.xml.
            webapp.tomcat(context -> {
                ErrorPage page = new ErrorPage();
                page.setErrorCode(500);
                page.setLocation("/_sorry.bt");
                context.addErrorPage(page);
            });
        }
        try (Site site = webapp.start(container)) {
            Reply failed = site.get("/fail.bt");
            assertThat(failed.status() + " " + failed.body()).isEqualTo("500 Sorry 500");
            assertThat(site.get("/rejected.bt").body()).startsWith("vwait() is not allowed in a web request");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWelcomeFileOpensNoPrivateScriptOrTemplate(Container container) {
        try (Site site = Webapp.of("_lib/index.bt", "'private'")
                .file("parts/index.bt", "# TPL\nprivate")
                .start(container)) {
            for (String folder : List.of("/_lib/", "/parts/")) {
                assertThat(site.get(folder).body()).as(folder).doesNotContain("private");
            }
        }
    }

    @Test
    void afterARedeployTheHostsClassesAreCollected(@TempDir Path root) throws URISyntaxException {
        Folders.copy(Checkout.allInOneJar(), root.resolve("WEB-INF/lib/bt-servlet-all.jar"));
        Folders.copy(
                Path.of(Catalogue.class.getResource("Catalogue.class").toURI()).getParent(),
                root.resolve("WEB-INF/classes")
                        .resolve(Catalogue.class.getPackageName().replace('.', '/')));
        Folders.write(root.resolve("main.bt"), PAGE);
        Folders.write(root.resolve("WEB-INF/web.xml"), """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                  <listener><listener-class>%s</listener-class></listener>
                </web-app>""".formatted(Catalogue.class.getName()));
        try (StockTomcat tomcat = new StockTomcat()
                .environment(
                        "CATALINA_OPTS",
                        "-XX:TieredStopAtLevel=1 -XX:SoftRefLRUPolicyMSPerMB=0 -Xlog:class+unload -Duser.language=en")) {
            tomcat.deploy(root, "shop").start();
            assertThat(tomcat.client("/shop").get("/main.bt?id=1").body()).isEqualTo(SHOWN);
            tomcat.edit("webapps/shop/WEB-INF/web.xml", "<listener>", " <listener>");
            tomcat.process().awaitOutput("Reloading Context with name \\[/shop] is completed");
            assertThat(tomcat.client("/shop").get("/main.bt?id=1").body()).isEqualTo(SHOWN);
            String jcmd =
                    Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
            Await.until("the service's class is unloaded", () -> {
                try (ChildProcess collection = new ChildProcess(
                        new ProcessBuilder(jcmd, "" + tomcat.process().pid(), "GC.run"))) {
                    assertThat(collection.awaitExit()).isZero();
                }
                return tomcat.process().output().contains("unloading class " + Catalogue.class.getName() + " ");
            });
        }
    }
}
