package dev.bt.language;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static dev.bt.Scripts.script;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules in which this runtime deliberately differs from the reference runtime. */
class LanguageRulesTest {
    @Test
    void aFailureOfTheOutsideWorldIsCatchable() {
        assertThat(output("try { fs('gone.txt').read() } catch e { print [e.keys(), e.kind] }"))
                .isEqualTo("[[\"kind\",\"message\",\"code\"],\"fs\"]");
        assertThat(failure("fs('gone.txt').read()")).contains("gone.txt");
        assertThat(failure("try { include 'gone.bt' } catch e {}")).contains("gone.bt");
    }

    @Test
    void nestedFunctionsCallThemselvesAndEachOther() {
        assertThat(output("""
                fn outer(n) {
                    fn even(k) { k == 0 || odd(k - 1) }
                    fn odd(k) { k != 0 && even(k - 1) }
                    even(n)
                }
                print [outer(4), outer(5)]""")).isEqualTo("[true,false]");
    }

    @Test
    void captureReachesThroughFunctionsAndTagsThatDoNotUseTheName() {
        assertThat(output("fn f(a) { () -> () -> `${a}` }\nprint f(1)()()")).isEqualTo("1");
        assertThat(output("o = {n: 2, f() { () -> () -> `${this.n}` }}\nprint o.f()()()"))
                .isEqualTo("2");
    }

    @Test
    void aMisspeltCallSuggestsTheNearestName() {
        assertThat(failure("fn total() {}\ntotl()")).contains("main.bt:2:1", "totl", "total");
        assertThat(failure("'a'.toUpperCase()")).contains("to_uppercase");
        assertThat(failure("Math.flor(1)")).contains("floor");
    }

    @Test
    void optionalCallbacksMayBeMissing() {
        assertThat(output("done = null\nprint [done(), {}.done(), gone.done()].map(v -> type(v)).join()"))
                .isEqualTo("Empty,Empty,Empty");
    }

    @Test
    void aMissingKeyIsEmptyWhateverItsName() {
        assertThat(output("o = {keys: 1}\nprint [type(o.values), o.keys, o.keys(), {len() { 9 }}.len()]"))
                .isEqualTo("[\"Empty\",1,[\"keys\"],9]");
    }

    @Test
    void addedBuiltinsDoNotShowAsVariables() {
        assertThat(output("log += 'x'\nprint log + type(spawn)")).isEqualTo("xEmpty");
    }

    @Test
    void anyCallableIsACallback() {
        assertThat(output("all = []\n[1].each(all.push)\nprint [[1].map(string), all[0]]"))
                .isEqualTo("[[\"1\"],1]");
        assertThat(failure("[1].map(5)")).contains("map");
    }

    @Test
    void aSemicolonEndsAnExpression() {
        assertThat(output("a = 5; -1; print a")).isEqualTo("5");
    }

    @Test
    void prefixMinusBindsTightly() {
        assertThat(output("a = 1\nprint [-a + 2, -a < 0, 2 * -a + 3, !a == 2]")).isEqualTo("[1,true,1,true]");
    }

    @Test
    void deferredBlocksRunLastFirst() {
        assertThat(output("fn f() { defer { print 1 }; defer { print 2 }; 3 }\nprint f()"))
                .isEqualTo("213");
    }

    @Test
    void powerIsMathPow() {
        assertThat(output("print [2 ** 10 === Math.pow(2, 10), 2 ** 3 ** 2, 4 ** 0.5, 2 ** -1]"))
                .isEqualTo("[true,512,2,0.5]");
    }

    @Test
    void namesMayBeUnicode() {
        assertThat(output("#!/usr/bin/env bt\ncafé = 1; caf = 2; fn 合計(値) { 値 + café }\nprint\u00a0合計(caf)"))
                .isEqualTo("3");
    }

    @Test
    void aLoneNameKeepsAndGivesItsValue() {
        assertThat(output("x = 4\nx\nprint [x, eval('x'), eval('true'), eval('fresh'), fresh()]"))
                .isEqualTo("[4,4,true,null,null]");
    }

    @Test
    void exitInATagEndsTheRun() {
        assertThat(output("print 'a'\nprint `b${exit('c')}d`\nprint 'e'")).isEqualTo("ac");
    }

    @Test
    void aMarkOfIncludeOnceEndsWithItsTag() {
        assertThat(script("print `${include_once('f.bt')} `\ninclude_once('f.bt')\nprint f()")
                        .file("f.bt", "fn f() { 2 }\n1")
                        .output())
                .isEqualTo("1 2");
    }

    @Test
    void aMalformedTagFailsAtItsOwnPosition() {
        assertThat(failure("fn unused() { `${)}` }\nprint `\\n${1 + )}`")).contains("main.bt:2:16");
    }

    @Test
    void limitsAreFaultsThatNameThem() {
        assertThat(output("fn f(n) { n == 0 ? 0 : 1 + f(n - 1) }\nprint f(1990)"))
                .isEqualTo("1990");
        assertThat(failure("fn f() { f() }\ntry { f() } catch e {}")).contains("depth", "2000");
        assertThat(failure("[".repeat(600))).contains("nesting", "500");
        assertThat(failure("'ab'.repeat(200_000_000)")).contains(Integer.toString(256 << 20));
        assertThat(failure("a = []\na[100_000_000] = 1")).contains(Integer.toString(64 << 20));
    }

    @Test
    void aCycleIsAllowedButHasNoText() {
        assertThat(output("o = {}\no.me = o\nprint o.me.me === o")).isEqualTo("true");
        assertThat(failure("a = []\na.push(a)\nprint a")).contains("main.bt:3");
    }

    @Test
    void largeIntsCompareExactly() {
        assertThat(output("a = 9007199254740993\nprint [a == a - 1, a > a - 1, (0 - 9223372036854775807 - 1) % -1]"))
                .isEqualTo("[false,true,0]");
    }

    @Test
    void longChainsAndDeepNestingCompile() {
        assertThat(output("a = 1\nprint a" + " + a".repeat(20_000))).isEqualTo("20001");
        assertThat(output("a = 2999\nif a < 0 {}" + " elseif a-- == 0 { print 'end' }".repeat(3000)))
                .isEqualTo("end");
        assertThat(output("print " + "[".repeat(490) + "]".repeat(490))).hasSize(980);
    }

    @Test
    void theWordOfALiteralMayBeDeclaredAndStillMeansTheLiteral() {
        assertThat(output("let empty = 5\nfn f(null, n) { [null, n] }\nfor true in 1 { print [empty, true, f(1, 2)] }"))
                .isEqualTo("[null,true,[null,2]]");
    }

    @Test
    void aMethodOfJavaScriptSuggestsItsCounterpart() {
        assertThat(failure("[1].includes(1)")).contains("did you mean 'contains'?");
        assertThat(failure("'a'.length()")).contains("did you mean 'len'?");
    }

    @Test
    void aMethodOfTheLibraryIsAFaultOnPlainData() {
        assertThat(failure("(2.5).ceil()")).contains("Float has no method 'ceil'");
        assertThat(failure("[1].add(2)")).contains("Array has no method 'add'");
        assertThat(failure("'<b>'.escape()")).contains("String has no method 'escape'");
        assertThat(output("for x in [5, ['a'], ' a '] { println x.trim() }\nprint 'a'.has_key('a')"))
                .isEqualTo("empty\nempty\na\nempty");
    }

    @Test
    void aBuiltInObjectIsNoFunction() {
        assertThat(failure("log('saved')"))
                .contains("'log' is not a function; call one of its methods: debug, error, info, warn");
        assertThat(failure("for 2 { db('sqlite:shop.db').exec('delete from item') }"))
                .contains("'db' is not a function", "open");
        assertThat(output("log = null\nprint log('saved')\nfn f(db) { db(1) }\nprint f(empty)"))
                .isEqualTo("emptyempty");
    }

    @Test
    void aClassIsNoFunction() {
        for (String call : List.of("Cart()", "(fn(type) { type() })(Cart)", "[Cart][0]()")) {
            assertThat(failure("class Cart { items: 0 }\ncart = " + call)).contains("made with 'Cart::new(...)'");
        }
    }

    @Test
    void aMisspeltPrintSuggestsTheKeyword() {
        assertThat(failure("prinln('a')")).contains("did you mean 'println'?");
    }
}
