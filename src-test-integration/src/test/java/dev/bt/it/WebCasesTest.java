package dev.bt.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bt.it.harness.Client;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Case;
import dev.bt.testing.CaseExchange;
import dev.bt.testing.CaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

/** The web conformance cases on every container. Each case has a folder in one shared site. */
class WebCasesTest {
    @TestFactory
    Stream<DynamicContainer> cases() {
        return Stream.of(Container.values()).map(container -> {
            Site site = new Webapp().start(container);
            return dynamicContainer(
                    container.name(),
                    Stream.of("web", "defaults", "pagekit")
                            .flatMap(file -> CaseFile.read(file).stream())
                            .filter(test -> !test.exchanges().isEmpty())
                            .map(test -> dynamicTest(container + ": " + test.name(), () -> check(test, site)))
                            .onClose(site::close));
        });
    }

    private static void check(Case test, Site site) throws IOException {
        assertThat(test.env()).as("settings, which a shared site cannot take").isEmpty();
        Path folder = Files.createTempDirectory(site.root(), "case");
        test.writeTo(folder);
        Client client = new Client(site.url("/" + folder.getFileName() + "/"));
        for (CaseExchange exchange : test.exchanges()) {
            compare(send(exchange.request(), client), exchange);
        }
    }

    private static Reply send(CaseExchange.Request request, Client client) {
        Client.Request outgoing = client.request(request.method(), request.target());
        request.headers().forEach(header -> outgoing.header(header.name(), header.value()));
        return outgoing.body(request.body()).send();
    }

    private static void compare(Reply reply, CaseExchange expected) {
        String story = expected.request().method() + " " + expected.request().target() + " gave " + reply;
        assertThat(reply.status()).as("%s", story).isEqualTo(expected.status());
        for (CaseExchange.Header header : expected.headers()) {
            assertThat(reply.headers(header.name())).as("%s", story).anyMatch(value -> value.contains(header.value()));
        }
        if (expected.body() != null) {
            assertThat(Case.withoutFinalLineBreaks(reply.body()))
                    .as("%s", story)
                    .isEqualTo(expected.body());
        }
        expected.contains().forEach(text -> assertThat(reply.body()).contains(text));
        expected.lacks().forEach(text -> assertThat(reply.body()).doesNotContain(text));
    }
}
