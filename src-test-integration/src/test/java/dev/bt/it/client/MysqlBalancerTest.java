package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mysql.cj.jdbc.JdbcConnection;
import dev.bt.it.harness.Await;
import dev.bt.testing.MysqlServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two servers behind one address give the same connection ids to different clients. */
@EnabledIf(MysqlServer.AVAILABLE)
class MysqlBalancerTest {
    private static final String RUNNING =
            "select count(*) from information_schema.processlist where info = 'select sleep(602)'";

    @ParameterizedTest
    @EnumSource
    void aCutEndsItsOwnStatementAndNoBystander(MysqlPool pool) throws IOException, SQLException {
        List<MysqlServer> servers = MysqlServer.all();
        assumeTrue(servers.size() == 2, "it takes two servers");
        // The one with the lower ids must catch up, so it gets the bystander.
        boolean isFirstAhead = nextId(servers.get(0)) > nextId(servers.get(1));
        MysqlServer home = servers.get(isFirstAhead ? 0 : 1);
        MysqlServer other = servers.get(isFirstAhead ? 1 : 0);
        servers.forEach(server -> server.createDatabase("balanced"));
        try (Balancer balancer = new Balancer(home.port(), other.port());
                Runner runner = pool.open(
                        home.jdbcUrl("balanced").replace(":" + home.port(), ":" + balancer.port()), Map.of())) {
            long id = Long.parseLong(runner.output("print db.query('select connection_id() id').one().id"));
            try (Connection bystander = connectionWithId(other, id)) {
                balancer.diversions.set(2);
                // An interrupt cuts the statement as a timeout does, but only once it is sure to be running.
                Thread caller = new Thread(() -> runner.failure("db.query('select sleep(602)').one()"));
                caller.start();
                Await.until("the statement runs", () -> home.number(RUNNING) == 1);
                caller.interrupt();
                Await.until("the statement is gone", () -> home.number(RUNNING) == 0);
                assertThat(balancer.diversions.get()).isNotPositive();
                assertThat(bystander.isValid(0)).isTrue();
            }
        }
    }

    private static long nextId(MysqlServer server) {
        return server.number("select connection_id()") + 1;
    }

    private static Connection connectionWithId(MysqlServer server, long id) throws SQLException {
        while (true) {
            Connection connection = server.connect("");
            long given = connection.unwrap(JdbcConnection.class).getId();
            assertThat(given).isLessThanOrEqualTo(id);
            if (given == id) {
                return connection;
            }
            connection.close();
        }
    }

    /** Leads to one port, but for as many connections as it is told to divert. */
    private static final class Balancer implements AutoCloseable {
        final AtomicInteger diversions = new AtomicInteger();

        private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());

        Balancer(int usualPort, int otherPort) throws IOException {
            new Thread(() -> {
                        try {
                            while (true) {
                                Socket client = listener.accept();
                                Socket server = new Socket(
                                        listener.getInetAddress(),
                                        diversions.getAndDecrement() > 0 ? otherPort : usualPort);
                                relay(client, server);
                                relay(server, client);
                            }
                        } catch (IOException closed) {
                            // The test is over.
                        }
                    })
                    .start();
        }

        private static void relay(Socket from, Socket to) {
            new Thread(() -> {
                        try (from;
                                to) {
                            from.getInputStream().transferTo(to.getOutputStream());
                        } catch (IOException closed) {
                            // The other direction has ended first.
                        }
                    })
                    .start();
        }

        int port() {
            return listener.getLocalPort();
        }

        @Override
        public void close() throws IOException {
            listener.close();
        }
    }
}
