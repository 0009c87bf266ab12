package dev.bt.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.testing.CaseExchange.Header;
import dev.bt.testing.CaseExchange.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CaseFileTest {
    @Test
    void readsCommandLineCases() {
        assertThat(CaseFile.parse("""
                A comment.
                === one
                print 1

                --- file a/b.bt
                x
                --- env
                A=b=c
                --- stdout
                --- error
                oops

                === two
                --- stdout
                 2
                """))
                .containsExactly(
                        new Case(
                                "one",
                                Map.of("main.bt", "print 1", "a/b.bt", "x"),
                                Map.of("A", "b=c"),
                                "",
                                List.of("oops"),
                                List.of()),
                        new Case("two", Map.of("main.bt", ""), Map.of(), " 2", null, List.of()));
    }

    @Test
    void readsExchanges() {
        List<Case> cases = CaseFile.parse("""
                === web
                --- request POST main.bt?a=1
                Content-Type: multipart/form-data

                a

                b
                --- status 302
                --- headers
                Location: http://x
                --- contains
                yes
                --- lacks
                no
                --- request PUT main.bt

                raw
                --- body
                done
                """);
        Request upload = new Request(
                "POST", "main.bt?a=1", List.of(new Header("Content-Type", "multipart/form-data")), "a\r\n\r\nb");
        assertThat(cases.get(0).exchanges())
                .containsExactly(
                        new CaseExchange(
                                upload,
                                302,
                                List.of(new Header("Location", "http://x")),
                                null,
                                List.of("yes"),
                                List.of("no")),
                        new CaseExchange(
                                new Request("PUT", "main.bt", List.of(), "raw"),
                                200,
                                List.of(),
                                "done",
                                List.of(),
                                List.of()));
    }

    @Test
    void refusesACaseThatWouldCheckNothing() {
        assertThatThrownBy(() -> CaseFile.parse("=== a\n--- stdot\n1")).hasMessageContaining("stdot");
        assertThatThrownBy(() -> CaseFile.parse("=== a\nprint 1")).hasMessageContaining("expects nothing");
    }
}
