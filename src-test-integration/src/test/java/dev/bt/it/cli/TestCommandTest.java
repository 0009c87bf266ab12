package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.ChildProcess;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** {@code bt test}. */
class TestCommandTest {
    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();

    private void write(String name, String text) {
        Folders.write(folder.resolve(name), text);
    }

    private String test(int status, String... arguments) {
        ProcessBuilder command = ChildProcess.btMain(List.of("-XX:TieredStopAtLevel=1"), "test");
        command.command().addAll(List.of(arguments));
        command.environment().putAll(environment);
        try (ChildProcess bt = new ChildProcess(command.directory(folder.toFile()))) {
            assertThat(bt.awaitExit()).as(bt.output()).isEqualTo(status);
            return bt.output();
        }
    }

    @Test
    void aBrowserVisitsTheRealSite() {
        write("count.bt", "web.session.n = (web.session.n ?? 0) + 1\nweb.session.n");
        write(
                "echo.bt",
                "print {method: web.method, form: web.form, query: web.get, key: web.server.headers['x-key'], cookie: web.cookie.taste}");
        write("taste.bt", "web.set_cookie('taste', 'a b', {max_age: int(web.get.age)})\nredirect('/echo.bt')");
        write("upload.bt", "let f = web.files.doc[0]\nprint [web.post.title, f.filename, f.type, f.file.read()]");
        write("peek.bt", "browser()");
        write("_hello.bt", "# TPL\n<p>${name}</p>");
        write("site_test.bt", """
                test('sessions', fn() {
                    let one = browser()
                    one.get('/count.bt')
                    assert_equal([one.get('/count.bt').body, browser().get('count.bt').body], ['2', '1'])
                })
                test('forms', fn() {
                    let form = {name: 'Zoë & co', tags: ['a', 'b'], lines: [{sku: 'x'}, {sku: 'y'}]}
                    let sent = browser().post('/echo.bt?q=茶 5%', form, {headers: {'X-Key': 7}}).json
                    assert_equal([sent.method, sent.form, sent.query.q, sent.key], ['POST', form, '茶 5%', '7'])
                    assert_equal(browser().request('put', '/echo.bt', {json: {n: 1}}).json.form, {n: 1})
                })
                test('cookies and redirects', fn() {
                    let visitor = browser()
                    let page = visitor.get('/taste.bt?age=60')
                    assert(page.status > 300 && page.status < 304)
                    assert_equal(visitor.get(page.headers.location).json.cookie, 'a b')
                    visitor.get('/taste.bt?age=0')
                    assert(!visitor.get('/echo.bt').json.cookie)
                })
                test('uploads', fn() {
                    let page = browser().post('/upload.bt', {title: 'é'}, {files: {doc: {filename: 'a.txt', type: 'text/plain', content: 'hi'}}})
                    assert_equal(page.json, ['é', 'a.txt', 'text/plain', 'hi'])
                })
                test('tests are out of reach', fn() {
                    for path in ['/site_test.bt', '/site%5Ftest.bt', '/site_test.bt;a', '/site_test.bt/'] {
                        assert_equal(browser().get(path).status, 404, path)
                    }
                    assert_equal(browser().get('/peek.bt').status, 500)
                })
                test('templates escape as in the site', fn() { assert_equal(string(render('_hello.bt', {name: '<'})), '<p>&lt;</p>') })
                test('equal values', fn() {
                    let a = [1]
                    a.push(a)
                    let b = [1]
                    b.push(b)
                    assert_equal([a, {x: 1, y: 2.0}, decimal('1.50'), bytes('a'), date('2025-01-01')], [b, {y: 2, x: 1}, 1.5, bytes('a'), date('2025-01-01')])
                    print 'no line break'
                })
                """);
        assertThat(test(0)).contains("no line break\n  ok   equal values\n").endsWith("\n7 passed, 0 failed\n");
    }

    @Test
    void aFailureEndsOnlyItsTestAndShowsItsPlace() throws Exception {
        write("a_test.bt", """
                test('differs <&>', fn() { assert_equal({a: [1, '2'], b: null, c: 1}, {a: [1, 2, 3], b: empty}) })
                test('faults', fn() { 1 / 0 })
                test('throws', fn() { throw 'no' })
                test('is not caught', fn() { try { assert_equal(1, 2, 'the sum') } catch e { } })
                test('long text', fn() { assert_equal('x'.repeat(500) + 'a', 'x'.repeat(500) + 'b') })
                test('exits', fn() { exit() })
                test('nests', fn() { test('inner', () -> 1) })
                test('elsewhere', fn() { browser().get('http://127.0.0.1/') })
                fn deep(n) { deep(n + 1) }
                test('recurses', fn() { deep(0) })
                test('passes', fn() { try { throw 1 } catch e { assert_equal(e, 1) } })
                """);
        write("b/b_test.bt", "test('never runs', fn() {");
        assertThat(test(1, "--junit", "out/tests.xml"))
                .contains(
                        "FAIL differs <&>\n       a_test.bt:1:",
                        "at .a[1], expected 2 but found \"2\"",
                        "at .a[2], expected 3 but found nothing",
                        "at .b, expected empty but found null",
                        "at .c, expected nothing but found 1",
                        "division by zero",
                        "a_test.bt:3:23: uncaught throw",
                        "the sum: expected 2 but found 1",
                        "xb\" but found ...\"x",
                        "exit() ended",
                        "cannot hold another",
                        "only the site under test",
                        "ok   passes",
                        "b/b_test.bt:1:")
                .endsWith("\n1 passed, 10 failed\n");

        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out/tests.xml").toFile());
        XPath path = XPathFactory.newInstance().newXPath();
        assertThat(path.evaluate(
                        "concat(/testsuites/@tests, ' ', count(//testsuite), ' ', count(//failure), ' ', //testcase/@name)",
                        xml))
                .isEqualTo("11 2 10 differs <&>");
    }

    @Test
    void anEndlessTestIsStopped() {
        write("a_test.bt", "test('spins', fn() { while true {} })\ntest('later', () -> 1)");
        assertThat(test(1, "a_test.bt", "--timeout", "1"))
                .contains("stopped after 1 s")
                .endsWith("\n0 passed, 1 failed\n");
    }

    @Test
    void itFailsIfNoTestRan() {
        assertThat(test(1)).contains("no test ran").endsWith("0 passed, 0 failed\n");
    }

    @Test
    void aDatabaseForTestsMayBeNamedAndAnOpenTransactionFailsOnlyItsTest() {
        environment.put("BT_TEST_DB_URL", "sqlite:" + folder.resolve("chosen.db"));
        write("a_test.bt", """
                db.exec('create table item (name text)')
                test('leaves it open', fn() { db.begin().insert('item', {name: 'Tea'}) })
                test('finds nothing', fn() { assert_equal(db.all('select * from item'), []) })""");
        assertThat(test(1)).contains("FAIL leaves it open").endsWith("\n1 passed, 1 failed\n");
        assertThat(folder.resolve("chosen.db")).exists();
    }

    @Test
    void eachFileHasItsOwnDataAndMailAndReachesNoRealServer() throws IOException {
        try (ServerSocketChannel real =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            String address = "://127.0.0.1:" + real.socket().getLocalPort();
            environment.putAll(Map.of(
                    "BT_MYSQL_URL",
                    "mysql" + address + "/shop",
                    "BT_REDIS_URL",
                    "redis" + address,
                    "BT_DATA_DIR",
                    folder.resolve("real").toString()));
            write("shop/WEB-INF/web.xml", """
                    <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
                      <context-param><param-name>BT_WEB_STARTUP</param-name><param-value>_start.bt</param-value></context-param>
                      <context-param><param-name>BT_DB_URL</param-name><param-value>postgres%1$s/shop</param-value></context-param>
                      <context-param><param-name>currency</param-name><param-value>EUR</param-value></context-param>
                      <filter>
                        <filter-name>bt</filter-name><filter-class>dev.bt.servlet.BtFilter</filter-class><async-supported>true</async-supported>
                        <init-param><param-name>BT_MAIL_URL</param-name><param-value>smtp%1$s</param-value></init-param>
                      </filter>
                    </web-app>""".formatted(address));
            write(
                    "shop/_start.bt",
                    "db.exec('create table item (name text)')\nmail({to: 'a@example.com', subject: 'Started', text: 'x'}).send()");
            write("shop/order.bt", """
                    mail({to: 'a@example.com', subject: db.value('select name from item'), text: 'x'}).send()
                    BT.has_env('BT_MYSQL_URL') || BT.has_setting('BT_MYSQL_URL') || BT.setting('BT_DB_URL', false)""");
            String test = """
                    test('starts afresh', fn() {
                        let item = fs(BT.data_dir() + '/item')
                        assert(!item.is_exists())
                        item.write('x')
                        db.insert('item', {name: 'Tea'})
                        assert_equal(BT.setting('currency'), 'EUR')
                        assert_equal(browser().post('/order.bt').body, 'false')
                        mail({to: 'a@example.com', subject: 'Own', text: 'x'}).send()
                        assert_equal(outbox().map(m -> m.subject), ['Started', 'Tea', 'Own'])
                    })""";
            write("shop/_tests/a_test.bt", test);
            write("shop/_tests/b_test.bt", test);
            assertThat(test(0, "shop/_tests"))
                    .isEqualTo(
                            "a_test.bt\n  ok   starts afresh\nb_test.bt\n  ok   starts afresh\n2 passed, 0 failed\n");
            real.configureBlocking(false);
            assertThat(real.accept()).isNull();
            assertThat(folder.resolve("real")).doesNotExist();
        }
    }

    @Test
    void aTestCanWaitForTheJobsThatAreDue() {
        write("order.bt", """
                enqueue('_pack.bt', {})
                enqueue('_broken.bt', {}, {retry_ms: 3600000})
                enqueue('_send.bt', {subject: 'Later'}, {delay_ms: 3600000})""");
        write("_pack.bt", "sleep(200)\nenqueue('_send.bt', {subject: 'Packed'})");
        write("_broken.bt", "throw 'no'");
        write("_send.bt", "mail({to: 'a@example.com', subject: job.data.subject, text: 'x'}).send()");
        write("a_test.bt", """
                test('no jobs yet', fn() { await_jobs() })
                test('the mail follows', fn() {
                    browser().post('/order.bt')
                    await_jobs()
                    assert_equal(outbox().map(m -> m.subject), ['Packed'])
                    assert_equal(BT.jobs().map(j -> j.attempts).sort(), [0, 1])
                })""");
        assertThat(test(0)).contains("2 passed, 0 failed");
    }
}
