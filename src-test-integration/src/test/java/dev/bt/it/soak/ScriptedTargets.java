package dev.bt.it.soak;

import static dev.bt.it.soak.FuzzEngine.PATIENTLY;

import dev.bt.testing.CaseFile;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The parsers that a script reaches. */
final class ScriptedTargets {
    /** It would open a tag from text, from an attribute with either quote, and from any raw text. */
    private static final String HOSTILE = "'\"--></script></style></title></textarea>]]><injected>";

    private static final List<String> PAGES = List.of(
            "<p title=\"${input}\" class=${input} data-a='${input}'>${input}<!-- ${input} --></p>",
            "<a href=\"/a/${input}?q=${input}#${input}\" onclick=\"f(${input}, &quot;${input}&quot;)\">x</a>",
            "<img srcset=\"${input} 2x\" src=//${input}><meta http-equiv=refresh content=\"0;url=${input}\">",
            "<script>a = ${input}; b = '${input}' + `c${input}`; (/d${input}/).test(e / 2) /* ${input} */ // ${input}\n</script>",
            "<script type=\"text/template\"><b>${input}</b><!--<script>--></script>${input}",
            "<style>a { background: url(${input}) } /* c */ @import 'x';</style><b style=\"background:url('${input}')\">",
            "<svg><title>${input}</title><script><![CDATA[f(${input})]]></script><foreignObject><p>${input}</p></foreignObject></svg>",
            "<math><mi>${input}</mi></math><noscript>${input}</noscript><textarea>${input}</textarea><xmp>a</xmp>",
            "<iframe srcdoc=\"&lt;p&gt;${input}\"></iframe><a href=\"javascript:f(%27${input}%27)\"><input checked=\"${input}\">",
            "${#render '_layout.bt', {title: input}}\n${#for i, n in [1, 2]}<p id=\"${#if i}${input}${#else}a${#end}\">${#else}-${#end}\n${#end}",
            "${#let v = input}${render('_field.bt', {name: v, value: v})}${#raw}${v}${#end}${#for:a 3}${v}${#break:a}${#end}");

    private static final List<String> URLS = List.of(
            "https://user:p%40ss@example.com:8443/a/../b/./c%20d?x=1&y=%E4%BD%A0+z#top",
            "http://[2001:db8::1.2.3.4]:80/",
            "http://0x7f.1/",
            "http://bücher.example/ü",
            "file:///C:/a/b",
            "mailto:a@example.com",
            "//host/path?a=1&a=2",
            "ws://xn--bcher-kva.example./\\x");

    private static final List<String> DATES = List.of(
            "2024-02-29 23:59:59",
            "2024/1/2",
            "2024-03-10T02:30",
            "-0001-12-31T00:00:00.123456789Z",
            "+99999-01-01 00:00:00,5 +05:30",
            "1700000000",
            "%Y-%m-%d %H:%M:%S%.3f %z %a %-j",
            "Y-m-d H:i:s",
            "20250601",
            "Sun, 06 Nov 1994 08:49:37 GMT",
            "Sunday, 06-Nov-94 08:49:37 GMT",
            "2025-10-26T02:30+02:00[Europe/Berlin]");

    /** A text, its pattern and a zone. */
    private static final List<String> DATE_PATTERNS = List.of(
            "1.6.2025\n%d.%m.%Y\nEurope/Berlin",
            "Sun 30 March 25 02:30:59.125 PM +0530\n%a %d %B %y %I:%M:%S%.3f %p %z\nUTC",
            "2024-366 23:59:59\n%Y-%j %T\n+05:30",
            "1700000000\n%s\nAmerica/Sao_Paulo",
            "2025-06-01T12:00:00+02:00\n%+\nAsia/Tokyo");

    private static final List<String> DECIMALS =
            List.of("19.90", "-0.005", " 1e3 ", "+.5E-7", "123456789012345678901234567890.000");

    private static final List<String> SHEETS = List.of(
            "sku,price\r\nT1,4.50\r\n\"T \"\"2\"\"\",\"a,\nb\"\r\n",
            "\ufeffsep=;\nPrice list\n\nSKU; Name; Price\nT1; Tea; 4,50\nT2\n",
            "sku\tprice\n=1+1\t-2\n");

    /** A pattern, and then the text to search. */
    private static final List<String> PATTERNS = List.of(
            "(?<year>\\d{4})-(\\d\\d?)|\\bdue\\b\ndue 2031-04-09, paid 2031-5",
            "^(a|aa)+(b*?c?)*$\naaaaaaaaaaaaaaaaaaaaaaaaab",
            "(?ix) [\\w&&\\p{Greek}--α] \\x{1F600} [^a-c~~b-d] # c\nΩ😀x",
            "(?mR)^[[:alpha:]\\u00e9]{2,5}?(?s:.)\\>\\z|(?U)\\PL+(?-u:\\w)\ncafé\r\n12a",
            "((a{2}){0,3}|(|b))*\\B\naaaabb😀");

    /** Rules, and then the data, both as JSON. */
    private static final List<String> VALIDATIONS = List.of(
            "{\"a\":{\"type\":\"int\",\"min\":1,\"max\":9,\"required\":true},\"b\":\"decimal\",\"c\":\"bool\"}\n{\"a\":\" 7\",\"b\":\"12.50\",\"c\":\"on\"}",
            "{\"a\":\"email\",\"b\":\"url\",\"c\":{\"type\":\"date\",\"min\":\"2020-01-01\"}}\n{\"a\":\"é@bücher.example\",\"b\":\"https://a.example/?b\",\"c\":\"2025-12-31T09:30Z\"}",
            "{\"a\":{\"type\":\"list\",\"max\":2,\"of\":{\"type\":\"object\",\"fields\":{\"b\":{\"one_of\":[\"x\",1]}}}}}\n{\"a\":[{\"b\":\"x\"},null]}",
            "{\"a\":{\"pattern\":\"[a-zé😀]+\",\"max\":5,\"trim\":false,\"default\":1,\"message\":\"No\"}}\n{\"a\":\"aé😀\"}");

    private static final List<String> MAILBOXES = List.of(
            "ada@example.com",
            "Ada Byron <a.b+c@sub.example.com>",
            "\"Byron, \\\"Ada\\\"\" <ada@bücher.example>",
            "José <josé@example.com>");

    /** Each character is a byte. */
    private static final List<String> MODBUS_FRAMES =
            List.of("\1\3\2\0*9\233", "\1\1\1\5\221\213", "\0\1\0\0\0\3\1\203\2", "\0\7\0\0\0\6\1\20\0\1\0\2");

    private ScriptedTargets() {}

    static List<FuzzTarget> on(FuzzEngine engine) {
        Predicate<String> runs = source -> engine.output(source, "") != null;
        Predicate<String> formatsDate = engine.reading("date().format(input)", PATIENTLY);
        List<String> templates = cases("templates", "blocks").stream()
                .filter(text -> text.startsWith("#") || text.contains("`"))
                .toList();
        return List.of(
                FuzzTarget.called("script", cases("language", "builtins", "library"), runs),
                FuzzTarget.called("template", templates, runs),
                FuzzTarget.called("HTML", PAGES, page -> escapes(engine, page)),
                FuzzTarget.called("URL", URLS, engine.reading("""
                        u = url(input)
                        json([u.decode(), u.encode(), u.query(), url().build(u.parse())])""", PATIENTLY)),
                FuzzTarget.called(
                        "date",
                        DATES,
                        engine.reading("""
                        d = date(input)
                        json([d, d.week(), d.start_of_day(), d.in_zone('Asia/Tokyo').add(1, 'month').diff(d, 'days')])""", PATIENTLY).or(text -> formatsDate.test(text) && text.contains("%"))),
                FuzzTarget.called("date pattern", DATE_PATTERNS, engine.reading("""
                        (text, pattern, zone) = input.split('\\n', 3)
                        d = date.parse(text, pattern, zone)
                        assert(d)
                        d.format(pattern)""", PATIENTLY)),
                FuzzTarget.called("Decimal", DECIMALS, engine.reading("""
                        d = decimal(input)
                        assert(!is_null(d))
                        holds(decimal(string(d)) === d && d + 1 - 1 == d)
                        json([d.round(2), d.format_number(2), d.to_number(), d / 3, d % 7, d ** 2, int(d)])""", PATIENTLY)),
                FuzzTarget.called("CSV", SHEETS, engine.reading("""
                        for options in [{}, {header: false}] { try { csv(csv(input).parse(options)).format() } catch e {} }
                        cells = [['a', 'b' + input]]
                        holds(json(csv(csv(cells).format()).parse({header: false, separator: ','})) == json(cells))
                        csv(input).parse({columns: ['sku', 'price']})""", PATIENTLY)),
                // A search may take the pattern's size times the text's, so it needs a deadline.
                FuzzTarget.called("regex", PATTERNS, engine.reading("""
                        (source, text) = input.split('\\n', 2)
                        pattern = regex(source, 'g')
                        text = text ?? ''
                        found = text.match_all(pattern)
                        holds(pattern.test(text) == (found.len() > 0) && text.replace(pattern, '$0') === text)
                        json([text.split(pattern), 'a'.replace(/(?<year>a)/, text)])""", 500)),
                FuzzTarget.called("validate", VALIDATIONS, engine.reading("""
                        (rules, data) = input.split('\\n', 2).map(line -> line.parse_json())
                        checked = validate(data, rules)
                        holds(checked.ok == checked.errors.is_empty())
                        assert(checked.ok)""", PATIENTLY)),
                FuzzTarget.called("Modbus frame", MODBUS_FRAMES, engine.reading("""
                        frame = bytes(input.split('').map(c -> c.char_code_at(0) % 256))
                        json([try { modbus.parse_tcp(frame) } catch e { e.message }, modbus.parse_rtu(frame)])""", PATIENTLY)),
                FuzzTarget.called("mailbox", MAILBOXES, engine.reading("""
                        address = validate({a: input}, {a: 'email'}).values.a
                        if address { holds(try { mail({to: address, subject: 'a', text: 'a'}); true } catch e { false }) }
                        mail({to: input, cc: {name: input, email: 'a@example.com'}, subject: input, text: input})""", PATIENTLY)));
    }

    static List<String> cases(String... files) {
        return Stream.of(files)
                .flatMap(file -> CaseFile.read(file).stream())
                .flatMap(one -> one.files().values().stream())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static boolean escapes(FuzzEngine engine, String page) {
        String output = engine.output("# TPL\n" + page, HOSTILE);
        if (output != null && output.contains("<injected")) {
            throw new AssertionError("a value has opened a tag");
        }
        return output != null;
    }
}
