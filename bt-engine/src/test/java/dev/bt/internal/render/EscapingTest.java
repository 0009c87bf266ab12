package dev.bt.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import dev.bt.internal.value.JsonWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What template files make of values in a web request. The variable {@code x} holds a visitor's text. */
class EscapingTest {
    private static final String BLOCKED = "about:blank#blocked";

    private static Scripts site(String template, String x) {
        return Scripts.script("x = " + JsonWriter.compact(x) + "\ninclude '_page.bt'")
                .file("_page.bt", "# TPL\n" + template)
                .inRequest(30_000);
    }

    private static String page(String template, String x) {
        return site(template, x).output();
    }

    @Test
    void textAndQuotedAttributesGetEntities() {
        assertThat(page("<p a='${x}' b=\"${x}\">${x}", "<&\"'é>"))
                .isEqualTo("<p a='E' b=\"E\">E".replace("E", "&lt;&amp;&quot;&#39;é&gt;"));
    }

    @Test
    void anUnquotedAttributeKeepsItsValueWhole() {
        assertThat(page("<p a=${x} b=1>", "c d=e")).isEqualTo("<p a=c&#32;d&#61;e b=1>");
        assertThat(page("<p a=${x} b=${x}px c=${x}${1}>", "")).isEqualTo("<p a=\"\" b=px c=1>");
    }

    @Test
    void aValueCannotEndAComment() {
        assertThat(page("<!-- <a ${x}> <script> -->${x}", "a-b--")).isEqualTo("<!-- <a a-b-&#45;> <script> -->a-b--");
    }

    @Test
    void tagsInATextareaOrTitleAreText() {
        assertThat(page("<title><script>${x}</TITLE><textarea><p ${x}></textarea><script>${x}</script>", "a b"))
                .isEqualTo("<title><script>a b</TITLE><textarea><p a b></textarea><script>\"a b\"</script>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "javascript:go()",
                " \tJava\nScript:go()",
                "vbscript:go()",
                "data:text/html,<script>go()</script>",
                "data:image/svg+xml;base64,AA"
            })
    void aUrlThatRunsCodeIsBlocked(String url) {
        assertThat(page("<a HREF=\"${x}\" formaction='${x}' xlink:href=${x}>", url))
                .isEqualTo("<a HREF=\"U\" formaction='U' xlink:href=U>".replace("U", BLOCKED));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/a?b=1", "https://example.com/a:b", "mailto:a@example.com", "data", "data:image/png;base64,AA"})
    void otherUrlsPass(String url) {
        assertThat(page("<a href=\"${x}\">", url)).isEqualTo("<a href=\"" + url + "\">");
    }

    @Test
    void aSchemeCannotBeAssembled() {
        assertThat(page("<a href=\"${x.slice(0, 4)}${x.slice(4)}\">", "javascript:go()"))
                .isEqualTo("<a href=\"java" + BLOCKED + "\">");
        assertThat(page("<a href=\"${x}://a\">", "javascript")).isEqualTo("<a href=\"javascript-blocked://a\">");
        assertThat(page("<a href=\"data:${x},a\">", "text/html")).isEqualTo("<a href=\"data:text/html-blocked,a\">");
        assertThat(page("<a href=\"${html(x)}\">", "java&#115;cript&colon;go()"))
                .contains(BLOCKED);
    }

    @Test
    void urlListsAndRefreshesAreChecked() {
        assertThat(page("<img srcset=\"a.png 1x, ${x} 2x\">", "javascript:go()"))
                .contains(BLOCKED);
        assertThat(page("<meta http-equiv=refresh content=\"0; url=${x}\">", "javascript:go()"))
                .contains(BLOCKED);
        assertThat(page("<meta name=description content=\"${x}\">", "3 javascript: tips"))
                .contains("3 javascript: tips");
    }

    @Test
    void aQueryIsPercentEncodedOnce() {
        assertThat(page("<a href=\"/${x}?a=${x}&b=${url(x).encode()}&c=${html(x).escape()}\">", "é &%41"))
                .isEqualTo("<a href=\"/é &amp;%41?a=Q&b=Q&c=Q\">".replace("Q", "%C3%A9%20%26%2541"));
    }

    @Test
    void scriptGetsJson() {
        assertThat(page("<script>f(${x}, ${[1, x]}, ${json([x])}, ${gone}, 1-${0 - 1})</script>", "</script>"))
                .isEqualTo("<script>f(J, [1,J], [J], null, 1- -1)</script>".replace("J", "\"\\u003c/script\\u003e\""));
        assertThat(page("<p onclick=\"f(${x})\">", "a")).isEqualTo("<p onclick=\"f(&quot;a&quot;)\">");
    }

    @Test
    void jsonKeepsItsMarkInAVariable() {
        assertThat(page("<script>${ let data = json({a: x}); print data }$</script>", "b"))
                .isEqualTo("<script>{\"a\":\"b\"}</script>");
    }

    @Test
    void scriptStringsGetStringContent() {
        assertThat(page("<script>'${x}' + \"${x}\"</script>", "'\"\\\n"))
                .isEqualTo("<script>'S' + \"S\"</script>".replace("S", "\\u0027\\u0022\\u005c\\u000a"));
        assertThat(page("<script>`${x} ${ print '${' }$ ${x} } ${x}`</script>", "${a"))
                .isEqualTo("<script>`\\u0024\\u007ba ${ \"${a\" } \\u0024\\u007ba`</script>");
        assertThat(page("<p onclick=\"f(&quot;${x}&quot;, '&${x}')\">", "#39;"))
                .isEqualTo("<p onclick=\"f(&quot;#39;&quot;, '&\\u002339;')\">");
        assertThat(page("<a href=\"javascript:f('${x}')\">", "%27")).contains("f('\\u002527')");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// it's\n",
                "/* ' */",
                "a = /'[/]/;",
                "a = b / 2; c = '/';",
                "if (a) /'/.test(b);",
                "a = f(b) / 2 + '/';",
                "a++ / 2 + '/';",
                "a.in / 2 + '/';",
                "return /\"/;",
                "'\\'';",
                "<!-- it's\n",
                "<!--\n'<script></script>';"
            })
    void quotesThatOpenNoStringAreSeenThrough(String code) {
        assertThat(page("<script>" + code + "f(${x})</script>", "a")).endsWith("f(\"a\")</script>");
    }

    @Test
    void aValueCannotLeaveARegexOrAScriptComment() {
        assertThat(page("<script>/* ${x} */ a = /${x}/; b = /${''}/</script>", "*/"))
                .isEqualTo("<script>/* \\u002a\\u002f */ a = /\\u002a\\u002f/; b = /(?:)/</script>");
    }

    @Test
    void aScriptThatHoldsMarkupIsEscapedAsHtml() {
        assertThat(page("<script type=\"text/template\"><p>${x}</p></script>", "<"))
                .contains("<p>&lt;</p>");
    }

    @Test
    void nullInsertsNothingExceptInScript() {
        assertThat(page("<a b=${null} href=\"?${null}\" style=\"${null}\">${null}${'<i>' + null}${ print null }$", ""))
                .isEqualTo("<a b=\"\" href=\"?\" style=\"\"><i>");
        assertThat(page("<script>f(${null})</script>", "")).isEqualTo("<script>f(null)</script>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script/>",
                "<script type=text/template><title></script><script>",
                "<script type=text/template><a b='</script><script>",
                "<script type=module type=text/template>",
                "<script type type=text/template>",
                "<iframe><a b='</iframe><script>",
                "<xmp><!--</xmp><script>",
                "<noembed><textarea></noembed><script>",
                "<noscript><img src=a></noscript><script>i<n;",
                "<!--!><a b='--><script>",
                "<![CDATA[><script>",
                "<svg><title><script>",
                "<svg><title/><style/><script>",
                "<svg><script>a = &quot;'&quot;;",
                "<svg><script><![CDATA[ a<b; '&apos;';",
                "<svg><![CDATA[ > <a b=' ]]></svg><script>",
                "<svg><title>Icon</title><style>a{b:c}</style><path d=''></svg><script>i<n;",
                "<svg><foreignObject><p>a<br></p></foreignObject></svg><script>i<n;",
                "<svg><p><script/>",
                "<math><mi>a</mi><annotation-xml encoding=text/html><script/>",
                "<div><svg></div><script>a && b < 1;",
                "<script>a = {} / 2;\n",
                "<script>a = of / 2;\n",
                "<script>if (a) {} /'/.test(b);\n",
                "<script>a = b\n / ",
                "<script>a = b. in / 2 + '/';",
                "<script>for await (a of b) /'/;",
                "<script>a = [...typeof /'/];",
                "<script>\n--> `\n",
                "<script>while (i-->0) {"
            })
    void scriptIsRecognisedAfter(String before) {
        assertThat(page(before + "f(${x})", "a")).endsWith("f(\"a\")");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>a = {} / 2; f(",
                "<script>a = of / 2; f(",
                "<script>let a\n/'/.test(",
                "<noscript><a title='</noscript>",
                "<noscript><svg></noscript>",
                "<svg><script>a<b>",
                "<svg><desc><![CDATA[ > ",
                "<div><svg></div><title><a href='",
                "<div><svg></div><script>&quot;"
            })
    void insertingIsAFaultWhereTheContextIsInDoubt(String before) {
        assertThat(site(before + "${x}", "a").failure()).contains("_page.bt:", "more than one way");
        assertThat(page(before, "a")).isEqualTo(before);
    }

    @Test
    void referencesAndPercentEscapesOpenStrings() {
        assertThat(page("<p onclick=\"&DiacriticalGrave;${x}\">", "${")).contains(";\\u0024\\u007b\"");
        assertThat(page("<a href=\"javascript:f(%22${x}%22)\">", "a")).contains("%22a%22");
        assertThat(page("<svg><script>f(&quotz${x}", "a")).endsWith("za");
    }

    @Test
    void aValueCannotEndASectionOfAScript() {
        assertThat(page("<svg><script><![CDATA['${x}>'", "]]")).endsWith("'\\u005d\\u005d>'");
        assertThat(page("<script>'<!--<script>${x}>'", "--")).endsWith("\\u002d\\u002d>'");
    }

    @Test
    void markupMovesIntoSvgOnlyIfItIsReadAlike() {
        assertThat(page("${ let a = html`<g id=\"${x}\"><title>${x}</title></g>`; print `<svg>${a}` }$", "<"))
                .isEqualTo("<svg><g id=\"&lt;\"><title>&lt;</title></g>");
        assertThat(site("${ let a = html`<title><a href=\"${x}\">`; print `<svg>${a}` }$", "a")
                        .failure())
                .contains("escaped for another place");
    }

    @Test
    void aValueCannotChangeTheHostThatTheTemplateChose() {
        assertThat(page("<script src=\"/${x}\">", "/b.test/a")).contains("\"/./b.test/a\"");
        assertThat(page("<form action=\"/${x}\">", "\t\\b.test")).contains("\"/.\t\\b.test\"");
        assertThat(page("<a href=\"/${''}/${x}\">", "b.test")).contains("\"/./b.test\"");
        assertThat(page("<a href=\"${x}/b.test\">", "/")).contains("\"/./b.test\"");
        assertThat(page("<a href=\"https://a.test${x}\">", ".b.test")).contains(BLOCKED);
        assertThat(page("<a href=\"http://localhost:80${x}\">", "@b.test")).contains(BLOCKED);
        assertThat(page("<script src=\"//${x}.a.test/\">", "b.test/")).contains(BLOCKED);
    }

    @Test
    void aValueMayFillTheGapsOfAUrl() {
        assertThat(page("<a href=\"https://a.test${x}\" src=\"//cdn${1}.a.test:${80}${x}\" data=\"/${2}${x}\">", "/p"))
                .isEqualTo("<a href=\"https://a.test/p\" src=\"//cdn1.a.test:80/p\" data=\"/2/p\">");
        assertThat(page("<base href=\"//${x}${'/shop'.trim()}/\">", "a.test")).contains("\"//a.test/shop/\"");
        assertThat(page("<script src=\"${x}/a.js\">", "//cdn.test")).contains("\"//cdn.test/a.js\"");
    }

    @Test
    void aPageInADataUrlTakesNoValues() {
        assertThat(site("<iframe src=\"data:text/html,${x}\">", "a").failure()).contains("data: URL");
    }

    @Test
    void aUrlInAStyleIsAUrl() {
        String template = "<p style=\"a:url(${x})\"><style>b{c:URL( '${x}' );d:url(/e?f=${x})}</style>";
        assertThat(page(template, "/img/a.png"))
                .isEqualTo("<p style=\"a:url(U)\"><style>b{c:URL( 'U' );d:url(/e?f=%2Fimg%2Fa.png)}</style>"
                        .replace("(U)", "(/img/a.png)")
                        .replace("'U'", "'/img/a.png'"));
        assertThat(page("<style>a{b:url(${x})}", "') \\<&")).endsWith("url(%27%29%20%5C%3C&)}");
        assertThat(page("<svg><style>a{b:url(${x})}", "&#41;")).endsWith("url(&amp;#41;)}");
        assertThat(page("<p style=\"a:url(&quot;${x}&quot;)\">", "javascript:a"))
                .contains(BLOCKED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"url(a) ", "/* url(", "'url(", "myurl(", "@import url("})
    void elsewhereInAStyleAUrlIsRefused(String before) {
        assertThat(site("<style>" + before + "${x}", "/a").failure()).contains("plain word");
    }

    @Test
    void srcdocIsEscapedTwice() {
        assertThat(page("<iframe srcdoc=\"<p>${x}</p>${html`<b>${x}</b>`}$\">", "<"))
                .isEqualTo("<iframe srcdoc=\"<p>&amp;lt;</p>&lt;b&gt;&amp;lt;&lt;/b&gt;\">");
        assertThat(site("<iframe srcdoc=\"<script>${x}\">", "a").failure()).contains("srcdoc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"red", "-1.5em", "50%", "#0af", "rgba(0, 0, 9, 0.5)"})
    void stylesTakePlainValues(String value) {
        assertThat(page("<p style=\"a:${x}\"><style>b{c:${x}}</style>", value))
                .isEqualTo("<p style=\"a:V\"><style>b{c:V}</style>".replace("V", value));
    }

    @ParameterizedTest
    @ValueSource(strings = {"<p style=\"a:${x}\">", "<style>${x}</style>", "<${x}>", "<p ${x}>", "<p a${x}=1>"})
    void stylesAndNamesRefuseAnythingElse(String template) {
        assertThat(site(template, "a;b c").failure()).contains("_page.bt:2:", "plain word");
    }

    @Test
    void aNameFromAValueSetsTheContext() {
        assertThat(page("<h${2} ${x}=\"${x}\">", "onclick")).isEqualTo("<h2 onclick=\"&quot;onclick&quot;\">");
    }

    @Test
    void whatATagPrintsIsEscapedPartByPart() {
        assertThat(page("${ print '<a href=\"?q=' + x + '\">' + x; println x; print `<b>${x}</b>` }$.", "<"))
                .isEqualTo("<a href=\"?q=%3C\">&lt;&lt;\n<b>&lt;</b>.");
        assertThat(page("${1 + 2 + '<br>' + x + [x]} ${[x, '<hr>', html(x)].join('<br>')}", "<"))
                .isEqualTo("3<br>&lt;[&quot;&lt;&quot;] &lt;<br><hr><br><");
        assertThat(page("${ print `<a` + (x ? ` href=\"?${x}\"` : '') + `>${x}` }$", "<"))
                .isEqualTo("<a href=\"?%3C\">&lt;");
        assertThat(page("${ return '<b>' + x }$", "<")).isEqualTo("<b>&lt;");
    }

    @Test
    void otherOperationsGivePlainText() {
        assertThat(page("${ let a = '<b>'; let b = a + x; print a; print b; print a.trim() }$", "!"))
                .isEqualTo("<b>&lt;b&gt;!&lt;b&gt;");
    }

    @Test
    void literalsMayChooseAttributesStylesAndParameters() {
        assertThat(page("<a ${x ? 'id=\"a\"' : ''} style=\"${x && 'top:0'}\" href=\"?${x ? 'a=1&b=' + x : ''}\">", "&"))
                .isEqualTo("<a id=\"a\" style=\"top:0\" href=\"?a=1&amp;b=%26\">");
        assertThat(page("<a title=\"${'\"&copy;'}\" ${x ? `href=\"${x}\"` : ''}$>", "javascript:a"))
                .isEqualTo("<a title=\"&quot;&copy;\" href=\"" + BLOCKED + "\">");
    }

    @Test
    void inScriptATagIsOneValueAndPrintedLiteralsAreCode() {
        assertThat(page("<script>f(${'Hi ' + x}, ${`Hi ${x}`}$); ${ print 'g(' + x + ')' }$</script>", "a"))
                .isEqualTo("<script>f(\"Hi a\", \"Hi a\"); g(\"a\")</script>");
    }

    @Test
    void markupIsNotEscapedAgain() {
        assertThat(page("<p title=\"${html(x).escape()}${html(x)}\">${html(x).escape()}${html(x)}", "<i>&lt;"))
                .isEqualTo("<p title=\"&lt;i&gt;&amp;lt;&lt;i&gt;&lt;\">&lt;i&gt;&amp;lt;<i>&lt;");
    }

    @Test
    void aFunctionOfAScriptPrintsPlainText() {
        assertThat(site("${ include '_lib.bt'; show(x) }$", "<")
                        .file("_lib.bt", "fn show(v) { print `<b>${v}`; print '<i>'; print html`<u>${v}` }")
                        .output())
                .isEqualTo("&lt;b&gt;&lt;&lt;i&gt;<u>&lt;");
    }

    @Test
    void anIncludedTemplateContinuesInItsContext() {
        assertThat(site("${include('_v.bt')}<script>${include('_v.bt')}${ include '_v.bt'; 1 }$</script>", "<")
                        .file("_v.bt", "# TPL\nf(${x});")
                        .output())
                .isEqualTo("f(&lt;);<script>f(\"\\u003c\");f(\"\\u003c\");</script>");
    }

    @Test
    void theContextCarriesAcrossThePrintsAndIncludesOfAScript() {
        assertThat(Scripts.script("x = 'a'; print '<script>'; include '_v.bt'; print '</script>'; include '_v.bt'")
                        .file("_v.bt", "# TPL\n${x}")
                        .inRequest(30_000)
                        .output())
                .isEqualTo("<script>\"a\"</script>a");
    }

    @Test
    void aCapturedTemplateIsMarkup() {
        assertThat(Scripts.script("x = '<'; body = `${include('_v.bt')}`; more = `<i>${body}`; include '_layout.bt'")
                        .file("_v.bt", "# TPL\n<b>${x}")
                        .file("_layout.bt", "# TPL\n${body} ${more}")
                        .inRequest(30_000)
                        .output())
                .isEqualTo("<b>&lt; &lt;i&gt;&lt;b&gt;&amp;lt;");
    }

    @Test
    void droppedTextLeavesNoContextBehind() {
        assertThat(page("${ fn fail() { throw 1 }; try { print `<script>${fail()}` } catch e {} }$${x}", "<"))
                .isEqualTo("&lt;");
        assertThat(page("<a href=\"?${ print '\"><script>'; return x }$\">", "<"))
                .isEqualTo("<a href=\"?%3C\">");
    }

    @Test
    void aRawFileIsNotEscaped() {
        assertThat(site("${include('_raw.bt')}${x}", "<b>")
                        .file("_raw.bt", "# TPL raw\n${x}${`${x}`}$${html`${x}`}$")
                        .output())
                .isEqualTo("<b><b>&lt;b&gt;&lt;b&gt;");
    }

    @Test
    void outsideARequestOnlyHtmlStringsEscape() {
        assertThat(Scripts.script("x = '<'; include '_v.bt'; print html`<p>${x}`")
                        .file("_v.bt", "# TPL\n${x}${'<' + x}${`${x}`}$")
                        .output())
                .isEqualTo("<<<<<p>&lt;");
    }

    @Test
    void markedStringsBehaveAsStrings() {
        assertThat(page(
                        "${ let s = '<'; print [type(s), s === x, {'<': 1}[s], [x].contains(s), s.len()].join() }$",
                        "<"))
                .isEqualTo("String,true,1,true,1");
    }

    @Test
    void theValueOfAnExitInATagStaysText() {
        assertThat(page("lost ${exit('No user ' + x)}", "<b>")).isEqualTo("No user &lt;b&gt;");
        assertThat(page("${exit('<hr>')}", "")).isEqualTo("<hr>");
        assertThat(page("${exit(`<p>${x}`)}$", "<b>")).isEqualTo("<p>&lt;b&gt;");
    }
}
