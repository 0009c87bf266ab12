package dev.bt.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;

class DiagnosticTest {
    @Test
    void showsPlaceSourceCaretAndCallStack() {
        String diagnostic = Scripts.script("include 'lib/cart.bt'\nfn checkout() { total({}) }\ncheckout()")
                .file("lib/cart.bt", "fn total(cart) {\n  let price = cart.price\n  2 * price\n}")
                .failure();
        assertThat(diagnostic).isEqualTo("""
                lib/cart.bt:3:5: '*' needs a number, found Empty ('price' is Empty)
                3 |   2 * price
                  |     ^
                  at total (lib/cart.bt:3:5)
                  at checkout (main.bt:2:17)
                  at main.bt:3:1""");
    }

    @Test
    void aCompileErrorInAnIncludedFileShowsBothPlaces() {
        assertThat(Scripts.script("\ninclude 'b.bt'").file("b.bt", "x = )").failure())
                .startsWith("b.bt:1:5: ")
                .endsWith("at main.bt:2:1");
    }

    @Test
    void anUncaughtThrowShowsItsValue() {
        assertThat(Scripts.failure("fn f() { throw {code: 7} }\nf()"))
                .startsWith("main.bt:1:10: uncaught throw: {\"code\":7}");
    }

    @Test
    void aThrowAfterAnyWayOutOfATryHasItsCallStack() {
        String script = """
                fn early() { try { try { return 1 } catch e {} } catch e {} }
                early()
                for 2 { try { for 1 { break }; continue } catch e {} }
                try { throw 1 } catch e {}
                try { 1 } catch e {}
                fn late() { throw 'late' }
                late()""";
        assertThat(Scripts.failure(script)).endsWith("at late (main.bt:6:13)\n  at main.bt:7:1");
    }

    @Test
    void theCallDepthLimitIsExactAndCaughtThrowsGiveTheirDepthBack() {
        String down = "fn down(n) { if n == 0 { throw 'bottom' }; down(n - 1) }\n";
        assertThat(Scripts.output(down + "for 5 { try { down(1998) } catch e { print '.' } }"))
                .isEqualTo(".....");
        assertThat(Scripts.failure(down + "down(1999)")).contains("call depth limit of 2000");
    }

    @Test
    void aMethodBoundToItselfMeetsTheDepthLimit() {
        assertThat(Scripts.failure("o = {f() {}}; o.f = o.f; o.f()")).contains("call depth limit");
    }

    @Test
    void callbacksAndDeferredBlocksCountFromWhereTheyAreCalled() {
        String deep = "fn deep(n) { n == 0 ? [1].map(v -> v) : deep(n - 1) }\n";
        assertThat(Scripts.output(deep + "fn f() { defer { print deep(1900) }; deep(1900) }; f()"))
                .isEqualTo("[1]");
        assertThat(Scripts.output(deep + "print [1, 2, 3].map(v -> deep(1900)).len()"))
                .isEqualTo("3");
        assertThat(Scripts.output(
                        deep + "s = stream(fn() { sleep(30); yield(1) }); set_timeout(fn() { print deep(1900) }, 1)\n"
                                + "deep(1900); for v in s {}"))
                .isEqualTo("[1]");
        assertThat(Scripts.failure("fn f(n) { n == 0 ? 0 : [1].map(v -> f(n - 1)) }; f(1001)"))
                .contains("call depth limit");
    }
}
