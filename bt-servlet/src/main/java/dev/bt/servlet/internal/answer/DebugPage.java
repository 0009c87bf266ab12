package dev.bt.servlet.internal.answer;

import dev.bt.spi.text.UrlPasswords;
import dev.bt.spi.value.ScriptFrame;
import java.util.List;

/** Shows a developer a failure with its source and call stack. */
final class DebugPage {
    private static final int SHOWN_FRAMES = 20;
    private static final int LINES_AROUND = 5;
    private static final String STYLE = """
            :root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --faint: #667085;
              --rule: #dde1e8; --alarm: #c0271d; --wash: #fdeceb; }
            @media (prefers-color-scheme: dark) { :root { --page: #12151b; --card: #1a1f28; --ink: #e3e7ee;
              --faint: #94a0b3; --rule: #2c3442; --alarm: #ff8a80; --wash: #3a1f21; } }
            body { margin: 0 auto; max-width: 62rem; padding: 2rem 1rem; background: var(--page); color: var(--ink);
              font: 16px/1.5 system-ui, sans-serif; }
            header p { margin: 0; color: var(--alarm); font-weight: 600; }
            h1 { margin: .25rem 0 1.5rem; font-size: 1.4rem; white-space: pre-wrap; overflow-wrap: anywhere; }
            details { margin: .6rem 0; border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
            summary, pre { font: 14px/1.6 ui-monospace, Menlo, Consolas, monospace; }
            summary { padding: .6rem 1rem; cursor: pointer; overflow-wrap: anywhere; }
            pre { margin: 0; padding: .6rem 0; border-top: 1px solid var(--rule); overflow-x: auto; tab-size: 4; }
            pre span { display: block; box-sizing: border-box; width: max-content; min-width: 100%; padding-right: 1rem; }
            pre span::before { content: attr(data-line); display: inline-block; width: 3rem; margin-right: 1rem;
              text-align: right; color: var(--faint); }
            .here { background: var(--wash); }
            mark { border-radius: 2px; background: var(--alarm); color: var(--card); }
            footer { margin-top: 1.5rem; color: var(--faint); font-size: .875rem; }
            """;

    private final StringBuilder html = new StringBuilder();

    private DebugPage() {}

    static String render(Incident incident) {
        return new DebugPage().page(incident);
    }

    private String page(Incident incident) {
        html.append("<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">")
                .append("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")
                .append("<title>Script error</title><style>")
                .append(STYLE)
                .append("</style><header><p>Script error</p><h1>");
        text(incident.diagnostic().message()).append("</h1></header>");
        List<? extends ScriptFrame> frames = incident.diagnostic().frames();
        for (int i = 0; i < Math.min(SHOWN_FRAMES, frames.size()); i++) {
            html.append(i == 0 ? "<details open><summary>" : "<details><summary>called from ");
            text(frames.get(i).toString()).append("</summary><pre>");
            excerpt(frames.get(i));
            html.append("</pre></details>");
        }
        if (frames.size() > SHOWN_FRAMES) {
            html.append("<p>Earlier calls are left out.</p>");
        }
        return html.append("<footer>Error id ")
                .append(incident.id())
                .append(". This page shows source code because BT_WEB_DEBUG is on.</footer></html>")
                .toString();
    }

    private void excerpt(ScriptFrame frame) {
        int first = Math.max(1, frame.line() - LINES_AROUND);
        List<String> lines = frame.sourceText()
                .lines()
                .skip(first - 1)
                .limit(frame.line() + LINES_AROUND - first + 1)
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            boolean isHere = first + i == frame.line();
            html.append("<span data-line=\"").append(first + i).append(isHere ? "\" class=\"here\">" : "\">");
            if (isHere) {
                marked(lines.get(i) + " ", frame.column());
            } else {
                text(UrlPasswords.masked(lines.get(i)));
            }
            html.append("</span>");
        }
    }

    private void marked(String written, int column) {
        int index = written.offsetByCodePoints(0, Math.min(column, written.codePointCount(0, written.length())) - 1);
        String line = UrlPasswords.masked(written);
        int start = UrlPasswords.maskedIndex(written, index);
        int end = line.offsetByCodePoints(start, 1);
        text(line.substring(0, start)).append("<mark>");
        text(line.substring(start, end)).append("</mark>");
        text(line.substring(end));
    }

    private StringBuilder text(String text) {
        return html.append(text.replace("&", "&amp;").replace("<", "&lt;"));
    }
}
