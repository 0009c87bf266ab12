package dev.bt.it.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.CapturedLog;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.SelfSigned;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.StockTomcat;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends to aiosmtpd, and looks at what Python's reader makes of each message. */
class MailTest {
    private static final String LOGIN = "ada%40shop:p%2F%C3%A4:ss+@";

    @TempDir
    static Path folder;

    private static SelfSigned certificate;
    private static ChildProcess servers;

    @BeforeAll
    static void start() throws IOException, GeneralSecurityException, URISyntaxException {
        certificate = new SelfSigned(folder);
        Path program = Path.of(MailTest.class.getResource("smtp_servers.py").toURI());
        servers = new ChildProcess(new ProcessBuilder(
                "/usr/bin/python3", "-X", "utf8", program.toString(), certificate.pem.toString(), folder.toString()));
    }

    @AfterAll
    static void stop() {
        servers.close();
    }

    private static String port(String server) {
        return servers.awaitOutput(server + " listens on (\\d+)\\.").group(1);
    }

    private static String local(String server) {
        return "smtp://localhost:" + port(server);
    }

    private static String sending(String options) {
        return "try { print mail(" + options + ").send() } catch e { print [e.kind, e.code, e.message].join(' ') }";
    }

    private static Runner runner(String url, String timeout) {
        return new Runner(
                "",
                "",
                Map.of("BT_MAIL_URL", url, "BT_MAIL_FROM", "Shop <shop@example.com>", "BT_MAIL_TIMEOUT_MS", timeout));
    }

    private static String send(String url, String options) {
        try (Runner runner = runner(url, "0")) {
            return runner.output(sending(options));
        }
    }

    private static List<String> received(String recipient) throws IOException {
        return Files.readAllLines(folder.resolve(recipient));
    }

    private static String sha256(byte[] content) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    }

    @Test
    void unicodeSurvivesInEveryPart() throws IOException {
        assertThat(send(local("plain"), """
                        {to: ['José Núñez <unicode@example.com>', {name: 'Doe, "J" <x>', email: 'j@bücher.example'}],
                         cc: '"山田, 太郎" <y@example.com>', bcc: 'hidden@example.com', reply_to: 'help@example.com',
                         subject: 'Größe 注文 😀 '.repeat(9) + 'end', text: 'é\\n.\\r\\n' + 'x'.repeat(2000),
                         html: '<p>注</p>'}""")).isEqualTo("true");

        assertThat(received("unicode"))
                .contains(
                        "ascii: True",
                        "envelope: shop@example.com > unicode@example.com j@xn--bcher-kva.example y@example.com hidden@example.com",
                        "From: Shop <shop@example.com>",
                        "To: José Núñez <unicode@example.com>, \"Doe, \\\"J\\\" <x>\" <j@xn--bcher-kva.example>",
                        "Cc: \"山田, 太郎\" <y@example.com>",
                        "Reply-To: help@example.com",
                        "Subject: " + "Größe 注文 😀 ".repeat(9) + "end",
                        "part: multipart/alternative",
                        "part: text/plain ['é', '.', '" + "x".repeat(2000) + "']",
                        "part: text/html ['<p>注</p>']")
                .anyMatch(line -> line.matches("Message-ID: <.+@example.com>"))
                .anyMatch(line -> line.startsWith("Date: "))
                .noneMatch(line -> line.startsWith("Bcc"));
    }

    @Test
    void textThatLooksEncodedStaysText() throws IOException {
        String text = "=?UTF-8?Q?a=0D=0Ab?= 😀😀😀😀😀😀😀😀😀😀😀";

        assertThat(send(local("plain"), "{to: 'literal@example.com', subject: '" + text + "'}"))
                .isEqualTo("true");
        assertThat(received("literal")).contains("Subject: " + text);
    }

    @Test
    void anAddressOutsideAsciiNeedsAServerThatTakesIt() throws IOException {
        String options = "{to: ['wide@example.com', 'josé@example.com'], text: 'é'}";

        assertThat(send(local("plain"), options)).contains("only addresses whose part before the '@' is ASCII");
        assertThat(send(local("utf8"), options)).isEqualTo("true");
        assertThat(received("wide"))
                .contains(
                        "envelope: shop@example.com > wide@example.com josé@example.com",
                        "To: wide@example.com, josé@example.com");
    }

    @Test
    void attachmentsArriveByteForByte() throws IOException, GeneralSecurityException {
        byte[] noise = new byte[300_000];
        new Random(1).nextBytes(noise);
        Path file = Files.write(folder.resolve("scan.pdf"), noise);

        assertThat(send(local("plain"), """
                        {to: 'files@example.com', text: 'a', html: 'b', attachments: ['%1$s',
                            {name: 'Größe "注".txt', content: 'é\\n'},
                            {name: 'photo', filename: 'a.png', type: 'multipart/mixed', file: fs('%1$s')},
                            {name: 'raw', content: fs('%1$s').bytes(), type: 'application/x-own'}]}""".formatted(file))).isEqualTo("true");

        assertThat(received("files"))
                .endsWith(
                        "part: multipart/mixed",
                        "part: multipart/alternative",
                        "part: text/plain ['a']",
                        "part: text/html ['b']",
                        "part: application/pdf scan.pdf " + sha256(noise),
                        "part: text/plain Größe \"注\".txt " + sha256("é\n".getBytes(UTF_8)),
                        "part: image/png a.png " + sha256(noise),
                        "part: application/x-own raw " + sha256(noise));
    }

    @Test
    void aVisitorsTextAddsNoHeaderAndNoRecipient() {
        try (Runner runner = runner(local("plain"), "0")) {
            for (String option : List.of(
                    "subject: 'a%sBcc: b@example.com'",
                    "from: 'a@example.com%sBcc: b@example.com'",
                    "cc: 'A%sB <a@example.com>'",
                    "bcc: ['a@example.com%sDATA']",
                    "reply_to: {name: 'a%sb', email: 'a@example.com'}",
                    "attachments: {name: 'a%sb', content: ''}",
                    "attachments: {name: 'a', type: 'a/b%sX: 1', content: ''}")) {
                for (String lineBreak : List.of("\\r\\n", "\\n", "\\r", "\u2028", "\u0085")) {
                    assertThat(runner.output(
                                    sending("{to: 'injected@example.com', " + option.formatted(lineBreak) + "}")))
                            .startsWith("mail")
                            .contains("holds a line break");
                }
            }
            for (String to : List.of(
                    "injected@example.com, b@example.com",
                    "injected@example.com, B <b@example.com>",
                    "A <injected@example.com>, B <b@example.com>",
                    "list: injected@example.com;",
                    "injected@example.com> NOTIFY=NEVER",
                    "injected")) {
                assertThat(runner.output(sending("{to: '" + to + "'}"))).contains("'to' needs an email address");
            }
        }
        assertThat(folder.resolve("injected")).doesNotExist();
    }

    @Test
    void startTlsComesBeforeTheLogin() throws IOException, GeneralSecurityException {
        String url = "smtp://" + LOGIN + "localhost:" + port("starttls");
        String options = "{to: 'secure@example.com'}";

        assertThat(certificate.trusted(() -> send(url.replace("ss+", "wrong"), options)))
                .startsWith("mail 535")
                .doesNotContain("wrong");
        assertThat(certificate.trusted(() -> send(url, options))).isEqualTo("true");
        assertThat(received("secure")).contains("tls: True", "signed in: True");
    }

    @Test
    void aBadCertificateStopsTheMessage() throws GeneralSecurityException {
        for (String url : List.of(local("optional"), "smtps://localhost:" + port("smtps"))) {
            String options = "{to: 'untrusted@example.com'}";
            assertThat(send(url, options)).contains("TLS failed", "certification path");
            assertThat(certificate.trusted(() -> send(url.replace("localhost", "127.0.0.1"), options)))
                    .contains("TLS failed", "127.0.0.1 found");
            assertThat(folder.resolve("untrusted")).doesNotExist();
            assertThat(certificate.trusted(() -> send(url, "{to: 'trusted@example.com'}")))
                    .isEqualTo("true");
        }
        assertThat(send(local("optional") + "?starttls=off", "{to: 'relay@example.com'}"))
                .isEqualTo("true");
    }

    static final class Sender {
        private Sender() {}

        public static void main(String[] urls) {
            for (String url : urls) {
                System.out.println(send(url, "{to: 'remote@example.com'}"));
            }
        }
    }

    /** A hosts file makes our own servers pass for remote ones. */
    @Test
    void aServerThatIsNotLocalMustOfferStartTls() throws IOException {
        List<String> options = List.of(
                "-XX:TieredStopAtLevel=1",
                "-Djdk.net.hosts.file=" + Files.writeString(folder.resolve("hosts"), "127.0.0.1 mail.test\n"),
                "-Djavax.net.ssl.trustStore=" + certificate.keyStore,
                "-Djavax.net.ssl.trustStorePassword=" + SelfSigned.PASSWORD);
        try (ChildProcess jvm = new ChildProcess(ChildProcess.javaMain(
                options, Sender.class, "smtp://mail.test:" + port("plain"), "smtp://mail.test:" + port("optional")))) {
            assertThat(jvm.awaitExit()).as(jvm::output).isZero();
            assertThat(jvm.output()).contains("STARTTLS is required").endsWith("true\n");
        }
        assertThat(received("remote")).contains("tls: True");
    }

    @Test
    void aRefusalHasTheServersCodeAndSendsToNobody() {
        assertThat(send(local("plain"), "{to: ['partly@example.com', 'unknown@example.com']}"))
                .startsWith("mail 550")
                .endsWith("unknown@example.com was refused: 550 No such user");
        assertThat(folder.resolve("partly")).doesNotExist();
        assertThat(send(local("plain"), "{to: 'later@example.com'}")).startsWith("mail 451");
    }

    @Test
    void theDeadlineAndTheTimeoutEndTheWaitForAServerThatHangs() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            String place = "://127.0.0.1:" + silent.getLocalPort();
            for (String url : List.of("smtp" + place, "smtps" + place, local("plain"))) {
                try (Runner patient = runner(url, "0")) {
                    assertThat(patient.cutAfter(400, sending("{to: 'hang@example.com'}"))
                                    .isTimeout())
                            .isTrue();
                }
                try (Runner hasty = runner(url, "200")) {
                    assertThat(hasty.output(sending("{to: 'hang@example.com'}")))
                            .contains("timed out after 200");
                }
            }
        }
    }

    @Test
    void withoutAServerOnlyADevelopersSiteGoesOn() {
        String page = sending("{to: 'Ada <ada@example.com>', subject: 'Reset', text: 'Open /reset?t=1'}");
        try (Site live = Webapp.of("a.bt", page).start();
                Site dev = Webapp.of("a.bt", page).setting("BT_WEB_DEBUG", "on").start();
                CapturedLog log = new CapturedLog()) {
            assertThat(live.get("/a.bt").body()).contains("set BT_MAIL_URL");
            assertThat(dev.get("/a.bt").body()).isEqualTo("true");
            assertThat(log.text()).contains("to: Ada <ada@example.com>", "subject: Reset", "text: Open /reset?t=1");
        }
    }

    @Test
    void theOneFileJarSendsBesideTheHostsOwnJakartaMail(@TempDir Path site) throws Exception {
        Folders.copy(Checkout.allInOneJar(), site.resolve("WEB-INF/lib/bt.jar"));
        Folders.write(site.resolve("a.bt"), sending("""
                {to: web.get.to + '@example.com', from: 'José <a@example.com>', text: 'é', html: 'b',
                 attachments: {name: 'a.txt', content: 'a'}}"""));
        try (StockTomcat tomcat = new StockTomcat()) {
            tomcat.environment("BT_MAIL_URL", local("plain")).deploy(site, "alone");
            for (String name : List.of(
                    "jakarta.mail.Session",
                    "jakarta.activation.DataHandler",
                    "org.eclipse.angus.mail.smtp.SMTPTransport")) {
                Path jar = Path.of(Class.forName(name)
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI());
                Folders.copy(jar, site.resolve("WEB-INF/lib/" + name + ".jar"));
            }
            tomcat.deploy(site, "beside").start();
            for (String webapp : List.of("alone", "beside")) {
                assertThat(tomcat.client("/" + webapp).get("/a.bt?to=" + webapp).body())
                        .as(tomcat.process()::output)
                        .isEqualTo("true");
                assertThat(received(webapp)).contains("From: José <a@example.com>", "part: text/plain ['é']");
            }
            assertThat(tomcat.process().output()).doesNotContain("expected resource not found");
        }
        try (ZipFile jar = new ZipFile(Checkout.allInOneJar().toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .as("what a host's copy would read")
                    .noneMatch(
                            name -> name.matches(
                                    "jakarta/.+|org/eclipse/.+|.*(mailcap|\\.providers)|.*/services/jakarta\\.(mail|activation).*"));
        }
    }
}
