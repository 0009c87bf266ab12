package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.StockTomcat;
import dev.bt.testing.Folders;
import dev.bt.testing.MysqlServer;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The one-file jar, whose libraries are relocated, beside Tomcat's own pool and a driver in Tomcat's own folder. */
@EnabledIf(MysqlServer.AVAILABLE)
class StockTomcatClientsTest {
    @Test
    void bothPoolsAndTheHttpClientWork(@TempDir Path site) throws IOException, URISyntaxException {
        MysqlServer server = MysqlServer.shared();
        String url = server.createDatabase(
                "stock_tomcat",
                "create table item (n int)",
                "create trigger marking before insert on item for each row set @mark = 2");
        Folders.copy(Checkout.allInOneJar(), site.resolve("WEB-INF/lib/bt.jar"));
        Folders.write(site.resolve("META-INF/context.xml"), """
                <Context>
                  <Resource name="jdbc/shop" type="javax.sql.DataSource" driverClassName="com.mysql.cj.jdbc.Driver"
                      url="%s" maxTotal="1" testOnBorrow="false"/>
                </Context>""".formatted(
                        server.jdbcUrl("stock_tomcat").replace("&", "&amp;")));
        Folders.write(site.resolve("sql.bt"), """
                db = web.get.jndi ? mysql('jndi:jdbc/shop') : mysql()
                try { print db.query('select @mark mark, sleep(?) slept, @mark := 1 marked').bind(int(web.get.sleep)).one() } catch e { print e.message }""");
        Folders.write(site.resolve("insert.bt"), """
                db = web.get.jndi ? mysql('jndi:jdbc/shop') : mysql()
                print db.query('insert into item values (1)').exec().rows_affected""");
        Folders.write(site.resolve("http.bt"), "print reqwest(web.get.to).cookie_store().send().body");

        try (Peer peer = new Peer((request, output) -> Peer.reply(output, 200, "ok"));
                StockTomcat tomcat = new StockTomcat()) {
            Folders.copy(driverJar(), tomcat.base().resolve("lib/driver.jar"));
            Client client = tomcat.environment("BT_MYSQL_URL", url)
                    .environment("BT_MYSQL_QUERY_TIMEOUT_MS", "2000")
                    .deploy(site, "shop")
                    .start()
                    .client("/shop");
            assertThat(client.get("/http.bt?to=" + peer.url()).body()).isEqualTo("ok");
            for (String page : new String[] {"/sql.bt?jndi=", "/sql.bt?jndi=1"}) {
                // Loading the driver can outlast the short timeout.
                Await.until("a query succeeds", () -> !client.get(page).body().contains("timed out"));
                assertThat(client.get(page + "&sleep=600").body()).contains("timed out");
                Await.until(
                        "the query is gone",
                        () -> server.number(
                                        "select count(*) from information_schema.processlist where info like 'select @mark%'")
                                == 0);
                assertThat(client.get(page.replace("sql", "insert")).body()).isEqualTo("1");
                for (int visit = 0; visit < 2; visit++) {
                    assertThat(client.get(page).body()).isEqualTo("{\"mark\":null,\"slept\":0,\"marked\":1}");
                }
            }
        }
    }

    private static Path driverJar() throws URISyntaxException {
        return Path.of(MysqlDataSource.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }
}
