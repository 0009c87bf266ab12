package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Client;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServeTest {
    @TempDir
    Path folder;

    private static String url(ChildProcess server) {
        return server.awaitOutput("Serving .* at (http://127.0.0.1:\\d+)/\n").group(1);
    }

    private void write(String path, String text) {
        Folders.write(folder.resolve(path), text);
    }

    @Test
    void aCopyOfTheJarServesTheSampleAndLeavesNothingBehind() throws IOException {
        Path jar = Files.copy(Checkout.cliJar(), folder.resolve("bt.jar"));
        Folders.copy(Checkout.cliJar().resolveSibling("lib"), folder.resolve("lib"));
        List<Path> installed = Folders.filesUnder(folder);
        Path temp = Files.createDirectory(folder.resolve("temp"));
        ProcessBuilder command = ChildProcess.javaJar(jar, "serve", "--port", "0");
        command.command().add(1, "-Djava.io.tmpdir=" + temp);
        try (ChildProcess server = new ChildProcess(command.directory(folder.toFile()))) {
            Client client = new Client(url(server));
            assertThat(client.get("/static/site.css").header("Content-Type")).isEqualTo("text/css;charset=UTF-8");
            assertThat(client.get("/").body()).contains("Script your Java webapp");
            assertThat(client.get("/tour/").body()).contains("3,000 ms");

            server.stop();

            assertThat(server.output().lines())
                    .as("the settings, and the address")
                    .hasSize(2);
            assertThat(temp).isEmptyDirectory();
            assertThat(Folders.filesUnder(folder)).containsExactlyInAnyOrderElementsOf(installed);
        }
    }

    @Test
    void aFolderIsASiteOfItsOwn() {
        write("my site/index.bt", "print web.get");
        write("my site/docs/index.html", "<p>文档</p>");
        write("my site/data.json", "{}");
        write("my site/.env", "KEY=1");
        write("my site/broken.bt", "secret_name()");
        try (ChildProcess server = ChildProcess.bt(folder, "serve", "my site", "--port", "0")) {
            Client client = new Client(url(server));
            assertThat(client.get("/docs/").body()).isEqualTo("<p>文档</p>");
            assertThat(client.get("/data.json").status()).isEqualTo(404);
            assertThat(client.get("/.env").status()).isEqualTo(404);
            assertThat(client.get("/missing.bt").body()).doesNotContain("Tomcat");
            assertThat(client.get("/broken.bt").body()).doesNotContain("secret_name");
            server.awaitOutput("broken.bt:1:1");

            assertThat(client.get("/new/").status()).isEqualTo(404);
            write("my site/new/index.bt", "'new'");
            write("my site/docs/index.html", "edited");
            assertThat(client.get("/new/").body()).isEqualTo("new");
            assertThat(client.get("/docs/").body()).isEqualTo("edited");

            try (RawConnection browser =
                    new RawConnection(URI.create(url(server)).getPort())) {
                Reply reply = browser.request("GET", "/?id[]={1|2}", "X-Big: " + "x".repeat(60_000))
                        .readReply();
                assertThat(reply.body()).isEqualTo("{\"id[]\":[\"{1|2}\"]}");
            }
        }
    }

    @Test
    void devShowsFailuresAndTheDescriptorCounts() {
        write("main.bt", "secret_name()");
        write("WEB-INF/web.xml", """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                  <context-param><param-name>BT_WEB_ENTRY</param-name><param-value>main.bt</param-value></context-param>
                  <context-param><param-name>BT_WEB_DEBUG</param-name><param-value>off</param-value></context-param>
                </web-app>""");
        try (ChildProcess server = ChildProcess.bt(folder, "serve", ".", "--port", "0", "--dev")) {
            Reply reply = new Client(url(server)).get("/any/path");
            assertThat(reply.status()).isEqualTo(500);
            assertThat(reply.body()).contains("secret_name", "main.bt");
        }
    }

    @Test
    void aBusyPortIsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(failure(serve(".", "--port", String.valueOf(taken.getLocalPort()))))
                    .startsWith("bt: cannot listen on 127.0.0.1:" + taken.getLocalPort() + ": ");
        }
    }

    @Test
    void aBadArgumentIsOneLine() {
        assertThat(failure(serve("absent"))).isEqualTo("bt: there is no folder absent");
        assertThat(failure(serve(".", "--port", "70000"))).contains("between 0 and 65535", "70000");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aProxyIsBelievedOnlyOnRequest(boolean trusts) {
        write("index.bt", "sleep(20)\nweb.session.a = 1\nweb.cookie.b = 2\nweb.server.scheme + ' ' + web.server.ip");
        try (ChildProcess server = new ChildProcess(serve(".", "--port", "0", "--trust-proxy=" + trusts))) {
            Reply reply = new Client(url(server))
                    .request("GET", "/")
                    .header("X-Forwarded-For", "198.51.100.1, 203.0.113.7")
                    .header("X-Forwarded-Proto", "https")
                    .send();
            assertThat(reply.body()).isEqualTo(trusts ? "https 203.0.113.7" : "http 127.0.0.1");
            assertThat(reply.headers("Set-Cookie")).hasSize(2).allMatch(cookie -> cookie.contains("Secure") == trusts);
        }
    }

    @Test
    void theCommandsShowNoPassword() {
        write("a.bt", "db = 'mysql://shop:hunter2@db' )");
        for (String command : List.of("run", "check")) {
            try (ChildProcess bt = ChildProcess.bt(folder, command, "a.bt")) {
                assertThat(bt.awaitExit()).isEqualTo(1);
                assertThat(bt.output()).contains("shop:***@db").doesNotContain("hunter2");
            }
        }
    }

    @Test
    void aBadSettingIsOneLine() {
        ProcessBuilder badValue = serve(".", "--port", "0");
        badValue.environment().put("BT_IO_BLOCKING_WORKERS", "65");
        assertThat(failure(badValue)).contains("BT_IO_BLOCKING_WORKERS", "between 1 and 64", "65");

        ProcessBuilder missingEntry = serve(".", "--port", "0");
        missingEntry.environment().put("BT_WEB_ENTRY", "absent.bt");
        assertThat(failure(missingEntry)).contains("BT_WEB_ENTRY", "absent.bt");

        write("WEB-INF/web.xml", "<web-app>");
        assertThat(failure(serve(".", "--port", "0"))).contains("web.xml");
    }

    private ProcessBuilder serve(String... arguments) {
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "serve");
        command.command().addAll(List.of(arguments));
        return command.directory(folder.toFile());
    }

    private static String failure(ProcessBuilder command) {
        try (ChildProcess process = new ChildProcess(command)) {
            assertThat(process.awaitExit()).isEqualTo(1);
            assertThat(process.output()).hasLineCount(1);
            return process.output().strip();
        }
    }
}
