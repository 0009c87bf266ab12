package dev.bt.it.soak;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.NullModem;
import dev.bt.it.harness.Pymodbus;
import dev.bt.it.harness.RedisServer;
import dev.bt.it.harness.SocketClient;
import dev.bt.it.harness.StockTomcat;
import dev.bt.testing.Folders;
import dev.bt.testing.MysqlServer;
import dev.bt.testing.Ports;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Replaces a WAR in a stock Tomcat again and again while everything that can hold a thread or a handle is in use. */
final class Redeploys implements Scenario {
    /** A histogram begins with a full collection. */
    private static final String LOADERS = """
            <%= java.lang.management.ManagementFactory.getPlatformMBeanServer().invoke(
                new javax.management.ObjectName("com.sun.management:type=DiagnosticCommand"), "gcClassHistogram",
                new Object[] {null}, new String[] {String[].class.getName()}) %>""";

    private static final String WORKER = """
            port = device.open({port: '%s', timeout: 60000})
            pub fn listen() { port.read() }
            pub fn write() { port.write('x'); 'serial' }
            """;

    private static final String PAGE = """
            deftask(fn() { db.open('sqlite:' + BT.data_dir() + '/site.db').begin(); sleep(600000) })
            deftask(fn() { mysql().query('SELECT SLEEP(600)').one() })
            task(fn() { loop { publish('news', 1); sleep(50) } })
            enqueue('_job.bt')
            print [
                modbus.open({host: '127.0.0.1', tcp_port: int(web.get.modbus), unit_id: 17}).read_holding_registers(1, 1)[0],
                mysql().query("SELECT 'mysql' AS word").one().word,
                db.open('sqlite:' + BT.data_dir() + '/site.db').value("SELECT 'sqlite'"),
                reqwest('http://127.0.0.1:' + web.get.port + '/word.txt').send().body,
                rpc(defworker('_worker.bt'), 'write'),
                '{"a": "json"}'.parse_json().a,
                eval("'a regex'.match(/r\\\\w+/)[0]")
            ].join(' ')
            defworker('_worker.bt').send('listen')""";

    @Override
    public void run(Trial trial) throws Exception {
        int modbusPort = Ports.free();
        try (NullModem modem = new NullModem();
                RedisServer redis = new RedisServer();
                ChildProcess ignored = Pymodbus.start(modbusPort);
                StockTomcat tomcat = new StockTomcat()) {
            Folders.copy(
                    jarOf(com.fazecast.jSerialComm.SerialPort.class),
                    tomcat.base().resolve("lib/serial.jar"));
            Folders.write(tomcat.base().resolve("webapps/ROOT/loaders.jsp"), LOADERS);
            Folders.write(tomcat.base().resolve("webapps/ROOT/word.txt"), "http");
            tomcat.environment("BT_MYSQL_URL", MysqlServer.shared().createDatabase("redeploys"))
                    // The site's work is endless, so each undeploy would wait out the default.
                    .environment("BT_DRAIN_TIMEOUT_MS", "200")
                    .environment("BT_REDIS_URL", redis.url())
                    .environment("BT_WEB_STARTUP", "_start.bt")
                    .environment("BT_DATA_DIR", tomcat.base().resolve("data").toString())
                    .environment("JAVA_OPTS", "-XX:SoftRefLRUPolicyMSPerMB=0")
                    .start();
            int count = trial.size(20, 2);
            List<String> wrong = new ArrayList<>();
            for (int version = 0; version <= count; version++) {
                deploy(tomcat, version, modem.near());
                String words = tomcat.client("/app")
                        .get("/page.bt?port=" + tomcat.port() + "&modbus=" + modbusPort)
                        .body();
                if (!words.equals("1001 mysql sqlite http serial json regex")) {
                    wrong.add(words
                            + tomcat.process()
                                    .output()
                                    .lines()
                                    .filter(line -> line.contains("/page.bt"))
                                    .toList());
                }
                Path jobMark = tomcat.base().resolve("data/job-" + version);
                Await.until("a job runs in version " + version, () -> Files.exists(jobMark));
                tomcat.client("/app").request("GET", "/events.bt").sendAsync().isDone();
                // The undeploy closes both of these.
                String socket = tomcat.url("/app/socket.bt").replace("http:", "ws:");
                tomcat.client("/app").get("/client.bt?url=" + socket);
                String news = new SocketClient(socket).next();
                if (!news.equals("1")) {
                    wrong.add(news);
                }
                tomcat.client("/app").request("GET", "/wait.bt").sendAsync().isDone();
            }
            trial.checkNone(wrong, "wrong pages in " + count + " redeploys");
            long old = oldLoaders(tomcat);
            for (int tries = 0; tries < 60 && old > 0; tries++) {
                // Tomcat renews the threads of its pool one at a time, as they are used. SQLite's driver also runs
                // uname, and the JDK's thread that awaits processes keeps the loader that started it for an idle
                // minute.
                Thread.sleep(2000);
                old = oldLoaders(tomcat);
            }
            trial.check(old == 0, old + " old class loaders are still alive");
            tomcat.process().stop();
            trial.checkNone(
                    tomcat.process()
                            .output()
                            .lines()
                            .filter(line ->
                                    line.matches(".*(memory leak|failed to|Illegal access|Exception|native call).*"))
                            .toList(),
                    "leak warnings or exceptions in the log");
        }
    }

    private static void deploy(StockTomcat tomcat, int version, Path port) throws IOException, URISyntaxException {
        Path war = tomcat.base().resolve("version-" + version + ".war");
        try (FileSystem zip = FileSystems.newFileSystem(war, Map.of("create", "true", "noCompression", "true"))) {
            Folders.write(zip.getPath("/WEB-INF/lib/bt.jar"), Files.readAllBytes(Checkout.allInOneJar()));
            Folders.write(
                    zip.getPath("/WEB-INF/lib/mysql.jar"), Files.readAllBytes(jarOf(com.mysql.cj.jdbc.Driver.class)));
            Folders.write(
                    zip.getPath("/WEB-INF/lib/sqlite.jar"),
                    Files.readAllBytes(jarOf(org.sqlite.SQLiteConnection.class)));
            for (String name : List.of(
                    "db-scheduler",
                    "slf4j-api",
                    "slf4j-jdk14",
                    "jedis",
                    "redis-authx-core",
                    "commons-pool2",
                    "json",
                    "gson")) {
                Folders.write(
                        zip.getPath("/WEB-INF/lib/" + name + ".jar"),
                        Files.readAllBytes(Checkout.cliJar().resolveSibling("lib/" + name + ".jar")));
            }
            Folders.write(zip.getPath("/_start.bt"), "schedule('* * * * *', 'version.bt')");
            Folders.write(
                    zip.getPath("/_job.bt"), "fs(BT.data_dir() + '/job-" + version + "').write(''); sleep(600000)");
            Folders.write(zip.getPath("/version.bt"), "print " + version);
            Folders.write(zip.getPath("/page.bt"), PAGE);
            Folders.write(zip.getPath("/_worker.bt"), WORKER.formatted(port));
            Folders.write(zip.getPath("/events.bt"), "web.stream(subscribe('news'))");
            Folders.write(zip.getPath("/socket.bt"), "web.socket(defworker('_socket.bt'))");
            Folders.write(zip.getPath("/_socket.bt"), "pub fn on_open(socket) { socket.subscribe('news') }");
            Folders.write(
                    zip.getPath("/client.bt"),
                    "url = web.get.url\ndeftask(fn() { net.connect({type: 'ws', url: url}); sleep(600000) })");
            Folders.write(zip.getPath("/wait.bt"), "sleep(25000)");
        }
        tomcat.deploy(war, "app.war");
        Files.delete(war);
        Await.until(
                "version " + version + " is deployed",
                () -> tomcat.client("/app").get("/version.bt").body().equals(String.valueOf(version)));
    }

    private static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** The loaders beyond those of the two running webapps. */
    private static long oldLoaders(StockTomcat tomcat) {
        String row = tomcat.client("")
                .get("/loaders.jsp")
                .body()
                .lines()
                .filter(line -> line.endsWith(".ParallelWebappClassLoader"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(row.strip().split(" +", -1)[1]) - 2;
    }
}
