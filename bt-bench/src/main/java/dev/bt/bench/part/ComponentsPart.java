package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.TemplateTimer;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A page with a layout and 200 component calls: in process beside jte, and over HTTP beside JSP. */
final class ComponentsPart implements Part {
    private static final String PAGE = "_page.bt";
    private static final double JTE_TARGET = 0.8;
    private static final int WARM_MILLIS = 3000;
    private static final int MEASURE_MILLIS = 1500;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        if (options.sides("jte").size() > 1) {
            inProcess(options);
        }
        if (options.sides("jsp").size() > 1) {
            try (Server bt = Server.of(Options.BT, TemplateTimer.FOLDER, Map.of(), options);
                    Server jsp = Server.of("jsp", TemplateTimer.FOLDER, Map.of(), options)) {
                Map<String, Server> servers = new LinkedHashMap<>();
                servers.put(Options.BT, bt);
                servers.put("jsp", jsp);
                PagesPart.measure(
                        "Components over HTTP",
                        List.of(new PagesPart.Page("page", Map.of("jsp", 1.0))),
                        servers,
                        options);
            }
        }
    }

    private static void inProcess(Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "Components in process",
                "The median time to render the page after a warm-up, each in a process of its own.",
                List.of("Template", "Microseconds", "BT's components against it"));
        Map<String, String> answers = new LinkedHashMap<>();
        double own = 0;
        for (String template : List.of(PAGE, "_inline.bt", TemplateTimer.JTE_TEXT, TemplateTimer.JTE_BYTES)) {
            boolean isOwn = template.endsWith(".bt");
            Timing timing = Timing.parse(Programs.output(Programs.java(
                    options.flagsFor(isOwn ? Options.BT : "jte"),
                    TemplateTimer.class,
                    template,
                    options.scaled(WARM_MILLIS),
                    options.scaled(MEASURE_MILLIS))));
            answers.put(template, timing.answer());
            BenchFailure.requireAgreement("components", answers);
            own = template.equals(PAGE) ? timing.millis() : own;
            double ratio = timing.millis() / own;
            table.row(
                    template,
                    Table.number(timing.millis() * 1000),
                    isOwn ? Table.ratio(ratio) : Table.atLeast(ratio, JTE_TARGET));
        }
    }
}
