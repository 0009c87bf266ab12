package dev.bt.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.analysis.NameResolver;
import dev.bt.internal.analysis.Resolution;
import dev.bt.internal.compile.Compiler;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.Span;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.testing.Case;
import dev.bt.testing.CaseFile;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Damaged programs get a syntax error or compile. They never break the parser or the compiler. */
class MutatedSourceTest {
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.");
    private static final List<String> PROGRAMS = Stream.of("language", "templates")
            .flatMap(file -> CaseFile.read(file).stream())
            .map(Case::files)
            .flatMap(files -> files.values().stream())
            .filter(text -> !text.isEmpty())
            .toList();
    private static final List<String> FRAGMENTS = List.of(
            "`", "${", "}$", "\\", "'", "/", "/*", "\r\n", "😀", "\ud83d", "..", "->", "::", "#", "(", "{", "[");
    private static final List<String> OPERANDS = List.of(
            "this",
            "1.5",
            "(return 1)",
            "(return)",
            "(loop { break })",
            "(for i in 2 { continue })",
            "(try { throw 1 } catch e { e })",
            "(if a { defer { print a }; 1 })",
            "(match a { 1 => 2.5, _ => a++ })",
            "(() -> a = n)",
            "((a, n) = [n, a])",
            "`${a}${ let n = 1; return n }$`",
            "html`<a href=${'?' + a.join()}>${ print `${n}` + 1 }$`",
            "(print `${ try { return f() } catch e {} }$`)");

    @Provide
    Arbitrary<String> damaged() {
        return Arbitraries.randomValue(random -> mutate(random, FRAGMENTS));
    }

    @Provide
    Arbitrary<String> rearranged() {
        return Arbitraries.randomValue(random -> {
            String program = mutate(random, OPERANDS);
            return random.nextBoolean() ? program : "fn outer(a) { let n = 0\n" + program + "\n}";
        });
    }

    private static String mutate(Random random, List<String> additions) {
        List<String> tokens = tokens(pick(random, PROGRAMS));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            switch (random.nextInt(5)) {
                case 0 -> tokens.set(at, "");
                case 1 -> tokens.set(at, pick(random, tokens(pick(random, PROGRAMS))));
                default -> tokens.set(at, pick(random, additions));
            }
        }
        return String.join("", tokens);
    }

    private static List<String> tokens(String program) {
        return new ArrayList<>(
                TOKEN.matcher(program).results().map(MatchResult::group).toList());
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Property(seed = "11", tries = 5000)
    void theParserGivesOnlySyntaxErrors(@ForAll("damaged") String text) {
        for (SyntaxError error : resolve(text).allErrors()) {
            assertThat(error.at()).isBetween(0, text.length());
            assertThat(error.getMessage()).startsWith("main.bt:").endsWith("^").hasLineCount(3);
        }
    }

    @Property(seed = "13", tries = 3000)
    void spansNestAndEveryNameIsBound(@ForAll("damaged") String text) {
        Resolution resolution = resolve(text);
        for (Expr node : resolution.nodes()) {
            Span span = node.span();
            assertThat(List.of(0, span.start(), span.at(), span.end(), text.length()))
                    .isSorted();
            for (Expr child : node.children()) {
                assertThat(List.of(
                                span.start(), child.span().start(), child.span().end(), span.end()))
                        .isSorted();
            }
            if (node instanceof Expr.Name name) {
                assertThat(resolution.symbolOf(name).name()).isEqualTo(name.text());
            }
        }
    }

    private static Resolution resolve(String text) {
        return NameResolver.resolve(Parser.parseFile(Source.of("main.bt", text)));
    }

    @Property(seed = "12", tries = 3000)
    void whatParsesCompilesToValidClasses(@ForAll("rearranged") String text) throws ReflectiveOperationException {
        Resolution resolution = resolve(text);
        if (resolution.firstError() != null) {
            return;
        }
        Unit unit = new Compiler((pattern, flags) -> pattern).compile(resolution.tree());

        // A function's class is verified only when it is first used, and these programs are not fit to run.
        ClassLoader loader = field(unit, "main").getClass().getClassLoader();
        for (Object name : ((Map<?, ?>) field(loader, "constants")).keySet()) {
            assertThat(Class.forName((String) name, true, loader).getClassLoader())
                    .isSameAs(loader);
        }
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
