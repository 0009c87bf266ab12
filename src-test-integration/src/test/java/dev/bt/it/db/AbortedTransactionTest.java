package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AbortedTransactionTest {
    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "MARIADB", "POSTGRES"})
    void abortRollsBackAndKeepsItsStatus(TestDatabase kind, @TempDir Path folder) {
        String writes = "tx.insert('sale', {n: 1}); tx.enqueue('_job.bt', 1, {delay_ms: 3600000}); web.abort(409)";
        try (DbFixture db = kind.create("aborted", folder);
                Site site = Webapp.of("call.bt", "db.transaction(fn(tx) { " + writes + " })")
                        .file("begin.bt", "tx = db.begin(); " + writes)
                        .file(
                                "count.bt",
                                "db.insert('sale', {n: 2}); print [db.value('select count(*) from sale where n = 1'), BT.jobs()]")
                        .file("_job.bt", "")
                        .setting("BT_DB_URL", db.url)
                        .start()) {
            db.output("db.exec('create table sale (n int)')");
            for (String page : List.of("/call.bt", "/begin.bt")) {
                assertThat(site.get(page).status()).as(page).isEqualTo(409);
                assertThat(site.get("/count.bt").body()).as(page).isEqualTo("[0,[]]");
            }
        }
    }
}
