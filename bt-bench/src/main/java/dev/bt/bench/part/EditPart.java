package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Scratch;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import dev.bt.bench.TomcatMain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The first response after a long page has been saved. */
final class EditPart implements Part {
    private static final int LINES = 500;
    private static final int VISITS = 20_000;
    private static final int EDITS = 30;
    private static final double TARGET = 5;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        Map<String, String> answers = new LinkedHashMap<>();
        List<Double> millis = new ArrayList<>();
        for (String side : options.sides("jsp")) {
            Timing timing = measure(side, options);
            answers.put(side, timing.answer());
            millis.add(timing.millis());
        }
        BenchFailure.requireAgreement("the edited page", answers);
        List<String> row = new ArrayList<>();
        millis.forEach(each -> row.add(Table.number(each)));
        if (millis.size() > 1) {
            row.add(Table.atLeast(millis.get(1) / millis.get(0), TARGET));
        }
        new Table(
                        "First response after an edit",
                        "A page of " + LINES
                                + " lines, each with a tag. The median of 30 edits, after 20,000 visits and 30 edits.",
                        List.of("bt ms", "jsp ms", "BT against jsp"))
                .row(row);
    }

    private static Timing measure(String side, Options options) throws IOException, InterruptedException {
        boolean isBt = side.equals(Options.BT);
        int edits = options.scaled(EDITS);
        try (Scratch site = Scratch.create();
                Server server = Server.of(side, site.folder(), Map.of(TomcatMain.LIVE_EDITS, "on"), options)) {
            site.write("page.bt", "count = int(web.get.count)\ninclude '_page.bt'");
            String file = isBt ? "_page.bt" : "page.jsp";
            String path = "/page." + side + "?count=3";
            site.write(file, isBt ? btPage(-1) : jspPage(-1));
            // Otherwise the container and this client would still be warming, and the first side would pay for that.
            for (int visit = 0; visit < options.scaled(VISITS); visit++) {
                server.get(path);
            }
            List<Double> millis = new ArrayList<>();
            String answer = "";
            for (int edit = 0; edit < 2 * edits; edit++) {
                // Jasper tells versions apart by their times alone.
                Thread.sleep(20);
                site.write(file, isBt ? btPage(edit) : jspPage(edit));
                long start = System.nanoTime();
                answer = server.get(path).strip();
                millis.add(Timing.millisSince(start));
                if (!answer.startsWith("<p>Edit " + edit + ",")) {
                    throw new BenchFailure(side + " answered with an old version of the page");
                }
            }
            return new Timing(answer, Timing.median(millis.subList(edits, 2 * edits)));
        }
    }

    private static String btPage(int edit) {
        return "# TPL\n" + lines(edit, "${", "}");
    }

    private static String jspPage(int edit) {
        return "<%@ page session=\"false\" %><% int count = Integer.parseInt(request.getParameter(\"count\")); %>\n"
                + lines(edit, "<%= ", " %>");
    }

    private static String lines(int edit, String open, String close) {
        StringBuilder page = new StringBuilder();
        for (int line = 1; line < LINES; line++) {
            page.append("<p>Edit %d, line %d: %scount * %d%s items</p>\n".formatted(edit, line, open, line, close));
        }
        return page.toString();
    }
}
