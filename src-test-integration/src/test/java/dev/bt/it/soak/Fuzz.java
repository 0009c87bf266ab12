package dev.bt.it.soak;

import dev.bt.engine.internal.Units;
import dev.bt.engine.internal.Wiring;
import dev.bt.it.harness.Await;
import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.Settings;
import dev.bt.syntax.Parser;
import dev.bt.syntax.Source;
import dev.bt.syntax.SyntaxError;
import dev.bt.testing.CaseFile;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Feeds damaged input to each parser, side by side. Only a result or a clean error may come, and soon. */
final class Fuzz implements Scenario {
    private static final int SLOW_MILLIS = 2000;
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
        Settings settings = new Settings(Map.of("BT_PERMISSION_DENY", "all"), Map.of());
        try (Platform platform = Wiring.standardPlatform(
                        settings, Map.of(), List.of(), new PrintStream(OutputStream.nullOutputStream()));
                Site site = Webapp.of("form.bt", "print [web.post, web.files, web.body].len()\nweb.json")
                        .start()) {
            Unit url = compile("u = url(input)\nprint [u.decode(), u.encode(), u.query(), url().build(u.parse())]");
            Unit date = compile("d = date(input)\nprint [d, d.week(), d.start_of_day()]");
            Unit format = compile("date().format(input)");
            List<String> templates = cases("templates").stream()
                    .filter(text -> text.startsWith("#") || text.contains("`"))
                    .toList();
            List<Target> targets = List.of(
                    new Target(
                            "script", cases("language", "builtins"), text -> runs(platform, () -> compile(text), "")),
                    new Target("template", templates, text -> runs(platform, () -> compile(text), "")),
                    new Target("URL", URLS, text -> runs(platform, () -> url, text)),
                    new Target("date", DATES, text -> {
                        runs(platform, () -> format, text);
                        return runs(platform, () -> date, text);
                    }),
                    new Target("form", FORMS, text -> posts(site, text)));
            List<Thread> threads = new ArrayList<>();
            for (Target target : targets) {
                threads.add(platform.newThread(target.name, () -> fuzz(target, trial)));
            }
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join(trial.duration().plus(Await.PATIENCE).toMillis());
                if (thread.isAlive()) {
                    trial.check(false, thread.getName() + " hangs at " + List.of(thread.getStackTrace()));
                }
            }
        }
    }

    /** @param accepts tells a result from a clean error, and throws for anything else */
    private record Target(String name, List<String> samples, Predicate<String> accepts) {
        /** Work on this thread is timed by the processor, which a busy machine does not distort. */
        long millis() {
            return (name.equals("form")
                            ? System.nanoTime()
                            : ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime())
                    / 1_000_000;
        }
    }

    private static void fuzz(Target target, Trial trial) {
        Mutator mutator = new Mutator(target.samples, trial.seed());
        List<String> unclean = new ArrayList<>();
        long end = System.nanoTime() + trial.duration().toNanos();
        int inputs = 0;
        int accepted = 0;
        long slowest = 0;
        String slowestInput = "";
        for (; System.nanoTime() - end < 0 || inputs < 100; inputs++) {
            String text = mutator.next();
            try {
                long start = target.millis();
                accepted += target.accepts.test(text) ? 1 : 0;
                long millis = target.millis() - start;
                if (millis > SLOW_MILLIS) {
                    // Once more, since a pause of the machine is not the input's fault.
                    start = target.millis();
                    boolean unused = target.accepts.test(text);
                    millis = target.millis() - start;
                }
                if (millis > slowest) {
                    slowest = millis;
                    slowestInput = text;
                }
            } catch (RuntimeException | Error e) {
                unclean.add(e + " for " + trial.keep(text));
            }
        }
        trial.checkNone(unclean, "unclean failures in " + inputs + " " + target.name + " inputs");
        trial.check(accepted > 0 && accepted < inputs, accepted + " " + target.name + " inputs were accepted");
        trial.checkTime(
                slowest <= SLOW_MILLIS,
                "the slowest " + target.name + " input took " + slowest + " ms"
                        + (slowest > SLOW_MILLIS ? ": " + trial.keep(slowestInput) : ""));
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
        Project project = new Project(Checkout.ROOT, noFiles, true);
        try (Run run = new Run(platform, project, deadline, Output.response(1 << 20, true), "request")) {
            run.globals().set("input", input);
            Outcome outcome = run.attempt(() -> run.execute(unit, Checkout.ROOT.resolve("main.bt")));
            if (outcome instanceof Outcome.Failed failed && failed.diagnostic().internal()) {
                throw new AssertionError(
                        failed.diagnostic().message() + " at "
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

    private static boolean posts(Site site, String text) {
        String[] typeAndBody = text.split("\n", 2);
        // Anything else would stop at the container.
        String type = typeAndBody[0].replaceAll("[^ -~]", "");
        Reply reply = site.client()
                .post(
                        "/form.bt",
                        type.substring(0, Math.min(type.length(), 4000)),
                        typeAndBody[typeAndBody.length - 1]);
        if (!List.of(200, 400, 413).contains(reply.status())) {
            throw new AssertionError(reply.status() + " " + reply.body().strip());
        }
        return reply.status() == 200;
    }
}
