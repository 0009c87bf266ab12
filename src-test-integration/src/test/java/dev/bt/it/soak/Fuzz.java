package dev.bt.it.soak;

import dev.bt.cli.check.ToolEngine;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.FileChecker;
import dev.bt.spi.tools.EditorQueries;
import dev.bt.spi.tools.TextRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Feeds damaged input to each parser, side by side. Only a result or a clean error may come, and soon. */
final class Fuzz implements Scenario {
    /** The first line is the media type. */
    private static final List<String> FORMS = List.of(
            "application/x-www-form-urlencoded\nlines[7][sku]=b&lines[2][tags][]=a&lines=c&a%5Bb%5D[][c][d][e][f]=1",
            "application/x-www-form-urlencoded; charset=UTF-8\na=1&b=%E4%BD%A0+x&a=2&c&=d",
            "application/json\n{\"a\": [1, -2.5e3, \"\\u00e9\\n\", null, {\"b\": true}]}",
            "multipart/form-data; boundary=\"B\"\n--B\r\nContent-Disposition: form-data; name=\"a\"\r\n"
                    + "Content-Type: text/plain; charset=ISO-8859-1\r\n\r\none\r\n--B\r\nContent-Disposition: form-data;"
                    + " name=f; filename=\"=?UTF-8?B?w6k=?=.txt\"; filename*=UTF-8''%C3%A9.txt\r\n\r\ntwo\r\n--B--\r\n");

    @Override
    public void run(Trial trial) throws InterruptedException {
        try (FuzzEngine engine = new FuzzEngine();
                ScriptRuntime tools = ToolEngine.start();
                FormPoster forms = new FormPoster()) {
            EditorQueries editor = new FileChecker(tools, ToolEngine.setup(List.of())).forEditor();
            editor.addFolder(engine.folder());
            List<FuzzTarget> targets = new ArrayList<>(ScriptedTargets.on(engine));
            targets.addAll(InnerTargets.all());
            targets.add(FuzzTarget.called(
                    "editor",
                    ScriptedTargets.cases("language", "templates", "blocks", "web", "pagekit"),
                    text -> hasNoFindings(editor, engine.folder().resolve("open.bt"), text)));
            targets.add(FuzzTarget.requested("form", FORMS, forms::isAccepted));
            targets.forEach(target -> target.start(engine.platform(), trial));
            for (FuzzTarget target : targets) {
                target.finish(trial);
            }
        }
    }

    /** Asks all that the language server does. The cursor may be anywhere, past the end of a line or the file too. */
    private static boolean hasNoFindings(EditorQueries editor, Path file, String text) {
        editor.setText(file, text);
        Random random = new Random(text.hashCode());
        List<String> lines = text.lines().toList();
        int line = random.nextInt(lines.size() + 1);
        TextRange.Point cursor = new TextRange.Point(
                line, random.nextInt(line < lines.size() ? lines.get(line).length() + 2 : 2));
        editor.complete(file, cursor);
        editor.describe(file, cursor);
        editor.openCall(file, cursor);
        editor.definitions(file, cursor);
        editor.outline(file);
        return editor.findings(file).isEmpty();
    }
}
