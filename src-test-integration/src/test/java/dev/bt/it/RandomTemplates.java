package dev.bt.it;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * Makes templates from random pieces of HTML, SVG and script. Each inserts {@code x} in one place, after and inside
 * pieces that could mislead a scanner. No piece calls {@code top.hit} itself, so a call proves that a value ran.
 */
final class RandomTemplates {
    /**
     * @param component the template whose path the global {@code own} holds
     * @param breakouts values that run in this template if it is not escaped, or is escaped for the wrong place
     */
    record Sample(String template, String component, List<String> breakouts) {
        Sample(String template, List<String> breakouts) {
            this(template, "", breakouts);
        }
    }

    /** The template whose path the global {@code echo_file} holds. */
    static final String ECHO = "${v}${content}";

    private static final String VALUE = "${x}";

    /** In a breakout: another host, which serves a script that calls {@code top.hit}. */
    static final String OTHER_HOST = "OTHER_HOST";

    private static final String HIT = "top.hit(self)";
    private static final String TAG = "<img src=x onerror=" + HIT + ">";
    private static final String HANDLER = "a onclick=" + HIT + " b";
    private static final String LINK = "javascript:" + HIT;
    private static final List<String> IN_SCRIPT = List.of(HIT, "-" + HIT + "-");

    /** Start tags, with the end tags that may follow. */
    private static final List<String> ELEMENTS = pieces("""
            svg|svg|svg|math|g|a|p|div|b|li|foreignObject|desc|title|mi|mglyph|annotation-xml|font|font color=red|\
            annotation-xml encoding=text/html|textarea|style|iframe|xmp|noembed|noframes|noscript|template|table|td|\
            select|script|script type=text/template|script type=application/json|script type=module type=text/html""");

    private static final List<String> STRAYS = pieces("""
            <!--|-->|<!-->|<!--!>|--!>|<![CDATA[|]]>|<![CDATA[>|<?a |<a title="|<a title='|">|'>|<a |>|<|</|&|\
            <script/>|<title/>|<style/>|<svg/>|<path/>|<br>|</p>|</svg>|</div>|</script>|<title>|<textarea>|\
            <!--<script>|text""");

    /** Valid script, with what would open a string, regex or comment if it were misread. */
    private static final List<String> STATEMENTS = pieces("""
            a = {} / 2;|a = of / 2;|a = function () {} / 2;|a = 4 / 2;|a = [] / 2;|a++ / 2;|a = self. in / 2;|\
            a = 1\n/ 2;|a = '/';|a = '\\'';|a = /'[/]/;|if (a) /'/.test(a);|{} /'/.test(a);|{} /`/.test(a);|\
            for (a of /'/.exec(`'`)) ;|var b\n/'/.test(a);|++/'/.lastIndex;|a = [...typeof /'/];|// '\n|/* ` */|\
            <!-- `\n|\n--> `\n|a = a<a;|a = '<!--<script>';|a = '-->';|a = `${'$'}{ {} / 2 }`;|\n|\n""");

    private static final List<String> QUOTES = pieces("'|`|\"");
    private static final List<String> QUOTE_REFERENCES = pieces("&quot;|&#39;|&#x22|&apos;|&grave;|&DiacriticalGrave;");

    private static final List<Sample> PLACES = List.of(
            place("<p>${x}</p>", TAG, HANDLER),
            place("<!-- ${x} -->", "-->" + TAG, HANDLER),
            place("<a title=\"${x}\">a</a>", "\" " + HANDLER, HANDLER),
            place("<a title='${x}'>a</a>", "' " + HANDLER, HANDLER),
            place("<a title=${x}>a</a>", HANDLER),
            place("<a href=\"${x}\">a</a>", LINK, HANDLER),
            place("<a style=\"top:url(${x})\">a</a>", ")\" " + HANDLER),
            place("<style>a{top:url('${x}')}</style>", "</style>" + TAG, HANDLER),
            place("<iframe srcdoc=\"<p>${x}\"></iframe>", TAG),
            place("<script src=\"/${x}\"></script>", "/" + OTHER_HOST, "\t\\" + OTHER_HOST),
            place("<script src=\"/${''}/${x}\"></script>", OTHER_HOST));

    /** The ways in which BT itself can put a part of a template into the page. Each gives the part's new source. */
    private static final List<UnaryOperator<String>> CONSTRUCTS = List.of(
            part -> part,
            part -> isQuotable(part) ? "${ print `" + part + "` }$" : part,
            part -> isQuotable(part) ? "${ let part = `" + part + "`; print part }$" : part,
            part -> isQuotable(part) ? "${#let part = '' + `" + part + "`}${#let both = part + part}${both}" : part,
            part -> "${#for 2}" + part + "${#end}",
            part -> "${#render echo_file}" + part + "${#end}");

    /** The ways to insert the value itself. */
    private static final List<String> INSERTIONS = List.of(
            VALUE,
            "${#if x}${x}${#else}\"'<${#end}",
            "${#for v in [x]}${v}${#end}",
            "${#let v = x}${v}",
            "${render(echo_file, {v: x})}",
            "${#render echo_file, {v: x}}${#end}",
            "${#render echo_file}${x}${#end}");

    private final Random random;

    RandomTemplates(long seed) {
        random = new Random(seed);
    }

    Sample next() {
        Sample place = random.nextBoolean() ? pick(PLACES) : script();
        String template =
                random.nextBoolean() ? place.template() : pick(CONSTRUCTS).apply(place.template());
        for (int depth = random.nextInt(4); depth > 0; depth--) {
            template = random.nextInt(3) == 0 ? element(template) : noise(3) + template;
        }
        template = random.nextInt(5) == 0 ? "<svg>" + template : template;
        return template.contains("${ ") || template.contains("${#")
                ? new Sample(template, place.breakouts())
                : divided(template, place.breakouts());
    }

    /** Moves the text around the value into branches, loops or a component, so that its context must cross them. */
    private Sample divided(String template, List<String> breakouts) {
        int at = template.indexOf(VALUE);
        String before = template.substring(0, at);
        String after = template.substring(at + VALUE.length());
        String value = pick(INSERTIONS);
        return switch (random.nextInt(7)) {
            case 0 -> new Sample("${#if !x}" + noise(1) + "${#else}" + before + "${#end}" + value + after, breakouts);
            case 1 ->
                new Sample(
                        "${#for n in 2}${#if n}" + value + "${#break}${#end}" + before + "${#end}" + after, breakouts);
            case 2 -> new Sample("${#render own}${#end}" + value + after, before, breakouts);
            case 3 -> new Sample("${#render own}" + value + "${#end}", before + "${content}" + after, breakouts);
            case 4 -> new Sample("${render(own)}", before + value + after, breakouts);
            default -> new Sample(before + value + after, breakouts);
        };
    }

    private String noise(int depth) {
        return depth == 0 || random.nextInt(3) == 0 ? pick(STRAYS) : element(noise(depth - 1));
    }

    private String element(String content) {
        String tag = pick(ELEMENTS);
        return "<" + tag + ">" + content + (random.nextInt(5) == 0 ? "" : "</" + tag.split(" ", 2)[0] + ">");
    }

    private Sample script() {
        StringBuilder code = new StringBuilder("var a = 1, of = 1;");
        for (int count = random.nextInt(3); count > 0; count--) {
            code.append(pick(STATEMENTS));
        }
        String quote = random.nextBoolean() ? "" : pick(random.nextBoolean() ? QUOTES : QUOTE_REFERENCES);
        code.append("a = [").append(quote).append("${x}").append(quote).append("];");
        String template = switch (random.nextInt(6)) {
            case 0 -> "<a onclick=\"" + code + "\">a</a>";
            case 1 -> "<a href=\"javascript:" + code.toString().replace("&quot;", "%22") + "void 0\">a</a>";
            case 2 -> "<svg><script>" + code + "</script></svg>";
            case 3 -> "<script>//<![CDATA[\n" + code + "//]]></script>";
            default -> "<script" + (random.nextInt(4) == 0 ? "/>" : ">") + code + "</script>";
        };
        String own = quote.contains("`") || quote.contains("rave") ? "${" + HIT + "}" : quote + "-" + HIT + "-" + quote;
        return new Sample(template, quote.isEmpty() ? IN_SCRIPT : List.of(own, IN_SCRIPT.get(1)));
    }

    private static boolean isQuotable(String part) {
        return !part.contains("`") && !part.contains("\\");
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Sample place(String template, String... breakouts) {
        return new Sample(template, List.of(breakouts));
    }

    private static List<String> pieces(String text) {
        return List.of(text.split("\\|", -1));
    }
}
