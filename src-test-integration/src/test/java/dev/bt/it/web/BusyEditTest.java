package dev.bt.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Requests that overlap share their looks at a file, and no visitor must be able to tell. */
class BusyEditTest {
    private static final int VISITORS = 4;
    private static final int EDITS = 100;

    @Test
    void anEditReachesTheNextRequestWhileOthersKeepThePageBusy() throws Exception {
        AtomicBoolean isOver = new AtomicBoolean();
        ExecutorService visitors = Executors.newFixedThreadPool(VISITORS);
        try (Site site = Webapp.of("page.bt", "''").file("_part.bt", "''").start()) {
            List<Future<?>> visits = new ArrayList<>();
            for (int i = 0; i < VISITORS; i++) {
                visits.add(visitors.submit(() -> {
                    while (!isOver.get()) {
                        site.get("/page.bt");
                    }
                }));
            }
            try {
                for (int edit = 0; edit < EDITS; edit++) {
                    site.write("page.bt", edit + " + ' ' + include('_part.bt')");
                    assertThat(site.get("/page.bt").body()).startsWith(edit + " ");
                    site.write("_part.bt", "'part " + edit + "'");
                    assertThat(site.get("/page.bt").body()).isEqualTo(edit + " part " + edit);
                    site.write("_card.bt", "# TPL\n${n}:" + edit + ";");
                    site.write("_part.bt", "`${#for n in 2}${render('_card.bt', {n: n})}${#end}`");
                    assertThat(site.get("/page.bt").body()).isEqualTo(edit + " 0:" + edit + ";1:" + edit + ";");
                }
            } finally {
                isOver.set(true);
                visitors.shutdown();
            }
            for (Future<?> visit : visits) {
                visit.get();
            }
        }
    }
}
