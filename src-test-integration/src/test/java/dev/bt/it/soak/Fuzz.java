package dev.bt.it.soak;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.platform.Units;
import dev.bt.internal.platform.Wiring;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxError;
import dev.bt.it.harness.Checkout;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import dev.bt.testing.CaseFile;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Feeds damaged input to each parser, side by side. Only a result or a clean error may come, and soon. */
final class Fuzz implements Scenario {
    private static final int RUN_MILLIS = 30;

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
            "Y-m-d H:i:s");

    /** The first line is the media type. */
    private static final List<String> FORMS = List.of(
            "application/x-www-form-urlencoded; charset=UTF-8\na=1&b=%E4%BD%A0+x&a=2&c&=d",
            "application/json\n{\"a\": [1, -2.5e3, \"\\u00e9\\n\", null, {\"b\": true}]}",
            "multipart/form-data; boundary=\"B\"\n--B\r\nContent-Disposition: form-data; name=\"a\"\r\n"
                    + "Content-Type: text/plain; charset=ISO-8859-1\r\n\r\none\r\n--B\r\nContent-Disposition: form-data;"
                    + " name=f; filename=\"=?UTF-8?B?w6k=?=.txt\"; filename*=UTF-8''%C3%A9.txt\r\n\r\ntwo\r\n--B--\r\n");

    @Override
    public void run(Trial trial) throws InterruptedException {
        // Damaged scripts are run too, so they get no way out of the process.
        Settings settings = new Wiring(List.of()).settings(Map.of("BT_PERMISSION_DENY", "all"), Map.of());
        try (Platform platform = new Wiring(List.of())
                        .platform(settings, Map.of(), List.of(), new PrintStream(OutputStream.nullOutputStream()));
                FormPoster forms = new FormPoster()) {
            Unit url = compile("u = url(input)\nprint [u.decode(), u.encode(), u.query(), url().build(u.parse())]");
            Unit date = compile("d = date(input)\nprint [d, d.week(), d.start_of_day()]");
            Unit format = compile("date().format(input)");
            List<String> templates = cases("templates").stream()
                    .filter(text -> text.startsWith("#") || text.contains("`"))
                    .toList();
            List<FuzzTarget> targets = List.of(
                    FuzzTarget.called(
                            "script", cases("language", "builtins"), text -> runs(platform, () -> compile(text), "")),
                    FuzzTarget.called("template", templates, text -> runs(platform, () -> compile(text), "")),
                    FuzzTarget.called("URL", URLS, text -> runs(platform, () -> url, text)),
                    FuzzTarget.called("date", DATES, text -> {
                        runs(platform, () -> format, text);
                        return runs(platform, () -> date, text);
                    }),
                    FuzzTarget.requested("form", FORMS, forms::isAccepted));
            targets.forEach(target -> target.start(platform, trial));
            for (FuzzTarget target : targets) {
                target.finish(trial);
            }
        }
    }

    private static List<String> cases(String... files) {
        return Stream.of(files)
                .flatMap(file -> CaseFile.read(file).stream())
                .flatMap(one -> one.files().values().stream())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static Unit compile(String text) {
        return Units.of(Parser.parseFile(Source.of("main.bt", text)));
    }

    private static boolean runs(Platform platform, Supplier<Unit> code, String input) {
        Unit unit;
        try {
            unit = code.get();
        } catch (SyntaxError clean) {
            return false;
        }
        Project.Guard noFiles = (path, access, run) -> {
            throw new Fault("no files here");
        };
        Deadline deadline = Deadline.after(RUN_MILLIS);
        Future<?> expiry = platform.schedule(deadline::expire, RUN_MILLIS);
        Project project = new Project(Checkout.ROOT, noFiles, true, true);
        try (Run run = platform.newRun(RunPlan.request(project, deadline, 1 << 20))) {
            run.globals().set("input", input);
            Outcome outcome = run.attempt(() -> run.files().execute(unit, Checkout.ROOT.resolve("main.bt")));
            if (outcome instanceof Outcome.Failed failed
                    && Diagnostics.of(failed.cause()).internal()) {
                throw new AssertionError(
                        Diagnostics.of(failed.cause()).message() + " at "
                                + Arrays.stream(failed.cause().getStackTrace())
                                        .limit(3)
                                        .toList(),
                        failed.cause());
            }
            return !(outcome instanceof Outcome.Failed);
        } finally {
            expiry.cancel(false);
        }
    }
}
