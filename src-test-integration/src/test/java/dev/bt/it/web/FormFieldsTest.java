package dev.bt.it.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormFieldsTest {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final Sites SITES = new Sites(Webapp.of("fields.bt", "print web.post"));

    @AfterAll
    static void stop() {
        SITES.close();
    }

    private static String post(Site site, String script, String query, String form) {
        return site.client().post(Sites.page(site, script) + query, FORM, form).body();
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aLoopOverAFieldRunsOnceForEachValue(Container container) {
        Site site = SITES.on(container);
        for (String field : List.of(
                "web.post.id",
                "web.get.id",
                "web.post['id']",
                "web['get'][name]",
                "post.id",
                "form.id",
                "(web.post.id)",
                "web.post.id ?? []",
                "(web.get.id || [])",
                "web.post.other ?? web.get.id",
                "(name ? web.post.id : [])",
                "web.post_all(name)",
                "web.get_all(name)")) {
            String loop = "for id in " + field + " { print '<' + id + '>' }";
            String script =
                    "use web{post}\nform = web.get\nname = 'id'\n" + loop + "\nfn f() { " + loop + " }\nf()\nprint '.'";
            assertThat(post(site, script, "?id=12", "id=12")).as(field).isEqualTo("<12><12>.");
            assertThat(post(site, script, "?id=12&id=34", "id=12&id=34"))
                    .as(field)
                    .isEqualTo("<12><34><12><34>.");
            assertThat(post(site, script, "", "")).as(field).isEqualTo(".");
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFieldIsOtherwiseAPlainValue(Container container) {
        Site site = SITES.on(container);
        assertThat(post(site, "text = web.post.id\nfor c in text { print c + '.' }", "", "id=12"))
                .isEqualTo("1.2.");
        assertThat(post(site, "row = {id: '12'}\nfor c in row.id { print c + '.' }", "", ""))
                .isEqualTo("1.2.");
        assertThat(post(site, "web.get.id = int(web.get.id)\nfor id in web.get.id { print id }", "?id=1&id=3", ""))
                .isEqualTo("3");
        assertThat(post(site, "for id in web.post.id || ['none'] { print id }", "", "id="))
                .isEqualTo("none");
        assertThat(post(site, "[web.get, web.post]", "?a[]=1&b=1&b=2".replace("[]", "%5B%5D"), "a[]=1&b=1&b=2"))
                .isEqualTo("[{\"a[]\":[\"1\"],\"b\":\"2\"},{\"a[]\":[\"1\"],\"b\":[\"1\",\"2\"]}]");
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void theDeclaredCharsetHolds(Container container) {
        Client client = SITES.on(container).client();
        assertThat(client.post("/fields.bt", FORM + "; charset=ISO-8859-1", "n%E4=M%FCller")
                        .body())
                .isEqualTo("{\"nä\":\"Müller\"}");
        assertThat(client.post("/fields.bt", FORM + ";charset=\"gbk\"", "n=%D6%D0+%81A")
                        .body())
                .isEqualTo("{\"n\":\"中 丄\"}");
        assertThat(client.post("/fields.bt", FORM + "; charset=klingon", "n=1").status())
                .isEqualTo(400);
        Map.of(
                        FORM,
                        "名=中",
                        "multipart/form-data; boundary=cut",
                        "--cut\r\nContent-Disposition: form-data; name=\"名\"\r\n\r\n中\r\n--cut--")
                .forEach((type, body) -> assertThat(client.request("POST", "/fields.bt")
                                .header("Content-Type", type + "; charset=GBK")
                                .body(body.getBytes(Charset.forName("GBK")))
                                .send()
                                .body())
                        .isEqualTo("{\"名\":\"中\"}"));
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void noCookiePosesAsOneWithAGuardedPrefix(Container container) {
        Site site = SITES.on(container);
        String cookies =
                "Cookie: %5F_Host-sid=planted; __%53ecure-a=planted; _%5fhost-b=planted; \u2000__Host-sid=spaced;"
                        + " __Host-sid=real; a%20b=1";
        String page = Sites.page(
                site, "print web.cookie['__Host-sid'] + web.cookie['a b'] + web.cookie.values().contains('planted')");
        try (RawConnection connection = site.connect()) {
            connection.send(
                    ("GET " + page + " HTTP/1.1\r\nHost: localhost\r\n" + cookies + "\r\n\r\n").getBytes(UTF_8));
            assertThat(connection.readReply().body()).isEqualTo("real1false");
        }
    }
}
