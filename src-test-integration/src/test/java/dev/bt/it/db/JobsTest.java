package dev.bt.it.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.CapturedLog;
import dev.bt.testing.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Jobs on nodes within this JVM. */
class JobsTest {
    private static final String DATABASES = "dev.bt.it.db.TestDatabase#installed";

    @TempDir
    Path site;

    @BeforeEach
    void writeJobs() {
        Folders.write(site.resolve("say.bt"), "println job.data");
    }

    private String sqlite() {
        return "sqlite:" + site.resolve("site.db");
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void aJobCommitsAndRollsBackWithItsTransactionEvenAsTheFirst(TestDatabase kind) {
        try (DbFixture db = kind.create("jobs_tx", site);
                JobNode node = new JobNode(site, db.url).open()) {
            assertThat(node.run("""
                    db.exec('create table sale (n int)')
                    tx = db.begin()
                    tx.value('select count(*) from sale')
                    tx.insert('sale', {n: 1})
                    tx.enqueue('say.bt', 'rolled back')
                    tx.rollback()
                    print [db.value('select count(*) from sale'), BT.jobs()]""")).isEqualTo("[0,[]]");
            assertThat(node.run("""
                    db.transaction(fn(tx) {
                        tx.insert('sale', {n: 2})
                        tx.enqueue('say.bt', 'Grüße 🙂')
                        print BT.jobs()
                    })""")).isEqualTo("[]");
            node.awaitPrinted("Grüße 🙂");
            node.awaitNoJobs();
        }
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void aFailingJobIsTriedAgainThenKeptLoggedAndListed(TestDatabase kind) {
        Folders.write(site.resolve("bad.bt"), "println job.attempt\nthrow 'no luck'");
        try (CapturedLog log = new CapturedLog();
                DbFixture db = kind.create("jobs_retry", site);
                JobNode node = new JobNode(site, db.url).open()) {
            String id = node.run("print enqueue('bad.bt', {n: 1}, {attempts: 3, retry_ms: 20})");
            node.awaitResult(
                    "print BT.jobs().map(j -> [j.id, j.status, j.file, j.data, j.attempts, j.error])",
                    "[[\"" + id + "\",\"failed\",\"bad.bt\",{\"n\":1},3,\"uncaught throw: no luck (bad.bt:2)\"]]");
            assertThat(node.printed()).containsExactly("1", "2", "3");
            assertThat(log.text())
                    .contains(
                            "attempt 1 of 3, and is tried again in 20 ms",
                            "attempt 2 of 3, and is tried again in 80 ms",
                            "attempt 3 of 3, and is kept");

            Folders.write(site.resolve("bad.bt"), "println `mended ${job.attempt} ${job.id}`");
            assertThat(node.run("print [BT.retry_job('" + id + "'), BT.retry_job('none')]"))
                    .isEqualTo("[true,false]");
            node.awaitNoJobs();
            assertThat(node.printed()).last().isEqualTo("mended 1 " + id);
        }
    }

    @Test
    void pausesGrowToAnHour() {
        Folders.write(site.resolve("bad.bt"), "throw 'no'");
        try (JobNode node =
                new JobNode(site, sqlite()).at("2030-01-01T00:00:00Z").open()) {
            node.run("enqueue('bad.bt', 1, {retry_ms: 600000})");
            String next =
                    "j = BT.jobs()[0]; print [j.attempts, j.status, j.time.format('%H:%M').slice(0, 4)].join(' ')";
            node.awaitResult(next, "1 waiting 00:1");
            node.at("2030-01-01T01:00:00Z").awaitResult(next, "2 waiting 01:4");
            node.at("2030-01-01T02:00:00Z").awaitResult(next, "3 waiting 03:0");
        }
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void waitingJobsRunAfterARestartButOnlyOnTheirOwnSite(TestDatabase kind) {
        try (DbFixture db = kind.create("jobs_restart", site)) {
            for (String name : List.of("/shop", "/Shop")) {
                try (JobNode node = new JobNode(site, name, db.url, Map.of())) {
                    assertThat(node.run("enqueue('say.bt', '" + name + "'); print BT.jobs().len()"))
                            .isEqualTo("1");
                }
            }
            for (String name : List.of("/shop", "/Shop")) {
                try (JobNode node = new JobNode(site, name, db.url, Map.of()).open()) {
                    node.awaitPrinted(name);
                    node.awaitNoJobs();
                }
            }
        }
    }

    @Test
    void aNodeThatNeverEnqueuesJoinsWhenAnotherAddsTheFirstJob() {
        Folders.write(site.resolve("order.bt"), "enqueue('say.bt')");
        try (JobNode other = new JobNode(site, sqlite()).open()) {
            try (JobNode first = new JobNode(site, sqlite())) {
                first.run("enqueue('say.bt', 'taken')");
            }
            other.awaitPrinted("taken");
        }
    }

    @ParameterizedTest
    @MethodSource(DATABASES)
    void aSiteWithoutJobsKeepsNoThreadAndGetsNoTable(TestDatabase kind) {
        try (DbFixture db = kind.create("jobs_none", site);
                JobNode node = new JobNode(site, db.url).open()) {
            assertThat(node.run("print BT.jobs()")).isEqualTo("[]");
            Await.until(
                    "no thread is left",
                    () -> node.runtime.threads().stream()
                            .noneMatch(thread -> thread.getName().matches("bt-job.*|.*-java-pool")));
            assertThat(site.resolve("jobs_none.db")).doesNotExist();
            assertThat(db.failure("db.all('select * from bt_jobs')")).containsIgnoringCase("bt_jobs");
        }
    }

    @Test
    void aDelayedJobWaitsAndCanBeDeleted() {
        try (JobNode node =
                new JobNode(site, sqlite()).at("2030-01-01T00:00:00Z").open()) {
            assertThat(node.run("""
                    enqueue('say.bt', 'later', {delay_ms: 3600000})
                    id = enqueue('say.bt', 'never', {delay_ms: 3600000})
                    enqueue('say.bt', 'now')
                    print [BT.delete_job(id), BT.delete_job(id)]""")).isEqualTo("[true,false]");
            node.awaitPrinted("now");
            node.at("2030-01-01T02:00:00Z").awaitPrinted("now", "later");
            node.awaitNoJobs();
        }
    }

    @Test
    void aJobFailsByItsTimeLimitOrByLeavingWritesUncommitted() {
        Folders.write(site.resolve("slow.bt"), "loop { }");
        Folders.write(site.resolve("open.bt"), "db.begin().exec('create table lost (n)')");
        try (JobNode node = new JobNode(site, sqlite()).open()) {
            node.run("enqueue('slow.bt', 1, {attempts: 1, timeout_ms: 50}); enqueue('open.bt', 1, {attempts: 1})");
            node.awaitResult("print BT.jobs().map(j -> j.status).join(' ')", "failed failed");
            assertThat(node.run("print BT.jobs().map(j -> j.error)")).contains("timeout_ms of 50", "transaction");
        }
    }

    @Test
    void aJobThatAShutdownCutsKeepsItsAttempts() {
        Folders.write(site.resolve("long.bt"), "println job.attempt\nif job.attempt == 1 { sleep(600000) }");
        Map<String, String> noTakeover = Map.of("BT_JOBS_TAKEOVER_MS", "3600000");
        try (JobNode node = new JobNode(site, "", sqlite(), noTakeover).open()) {
            node.run("enqueue('long.bt', 1, {attempts: 1})");
            node.awaitPrinted("1");
            node.runtime.close();
            assertThat(node.runtime.threads()).isEmpty();
        }
        try (JobNode node = new JobNode(site, "", sqlite(), noTakeover).open()) {
            node.awaitPrinted("2");
        }
    }

    @Test
    void aNodeThatCannotWriteItsHeartbeatStopsTheJob() {
        Folders.write(
                site.resolve("long.bt"),
                "defer { println `end ${job.attempt}` }\nif job.data { println 'start'; if job.attempt == 1 { sleep(600000) } }");
        try (CapturedLog log = new CapturedLog();
                DbFixture db = TestDatabase.POSTGRES.create("jobs_cut_off", site);
                JobNode node = new JobNode(
                                site,
                                "",
                                db.url,
                                Map.of("BT_JOBS_TAKEOVER_MS", "1200", "BT_DEFER_TIMEOUT_MS", "600000"))
                        .open()) {
            node.run("enqueue('long.bt', true)");
            Await.until("the job has started", () -> node.printed().contains("start"));
            db.output("db.exec('alter table bt_jobs rename to away')");
            Await.until("the job has stopped", () -> node.printed().contains("end 1"));
            log.await("Jobs wait until bt_jobs can be used again");
            db.output("db.exec('alter table away rename to bt_jobs')");
            node.awaitNoJobs();
            assertThat(node.printed()).startsWith("start", "end 1", "start");
        }
    }

    @Test
    void mistakesAreReportedToTheCallerAndStoreNothing() {
        Folders.write(site.resolve("view.bt"), "# TPL\nhello");
        Folders.write(site.resolve("broken.bt"), "print (");
        try (JobNode node = new JobNode(site, sqlite())) {
            Map.ofEntries(
                            Map.entry("enqueue('absent.bt')", "absent.bt"),
                            Map.entry("enqueue('view.bt')", "is a template"),
                            Map.entry("enqueue('broken.bt')", "never closed"),
                            Map.entry("enqueue('say.bt', {f: fn() {}})", "cannot be stored"),
                            Map.entry("a = []; a.push(a); enqueue('say.bt', a)", "cyclic"),
                            Map.entry("enqueue('say.bt', 'x'.repeat(2000000))", "1 MiB"),
                            Map.entry("enqueue('say.bt', 1, {delay: 1})", "no option 'delay'"),
                            Map.entry("enqueue('say.bt', 1, {attempts: 0})", "from 1 to 10000 as 'attempts'"),
                            Map.entry(
                                    "db.open('sqlite:other.db').transaction(tx -> tx.enqueue('say.bt'))",
                                    "site's own database"),
                            Map.entry("db.transaction(tx -> enqueue('say.bt'))", "write through that transaction"),
                            Map.entry("schedule('0 0 3 * * *', 'say.bt')", "five fields"),
                            Map.entry("schedule('1,'.repeat(500) + '1 * * * *', 'say.bt')", "1000 characters"),
                            Map.entry("schedule('61 * * * *', 'say.bt')", "61"),
                            Map.entry("schedule('0 0 30 2 *', 'say.bt')", "no such day"),
                            Map.entry("schedule('0 3 * * *', 'say.bt', {zone: 'Berlin'})", "not a time zone"))
                    .forEach((source, message) ->
                            assertThat(node.run(source)).as(source).contains(message));
            assertThat(node.run("print BT.jobs()")).isEqualTo("[]");
        }
    }

    /** The fixture is what the first release with jobs stored. It must never be changed; a new format gets a new one. */
    @Test
    void aTableOfTheFirstFormatStillRuns() throws IOException {
        try (InputStream fixture = JobsTest.class.getResourceAsStream("jobs-format-1.sql")) {
            Folders.write(site.resolve("stored/1.sql"), fixture.readAllBytes());
        }
        String value =
                "{price: decimal('4.50'), whole: 2.0, text: '$5 for Grüße', none: empty, list: [null, true, 7], bytes: bytes('hi'), time: date('2025-10-26 01:30:00', 'Europe/Berlin'), html: html`<b>`, huge: 1e308 * 10}";
        Folders.write(
                site.resolve("_jobs/types.bt"),
                "row = []\nfor key, value in job.data { row.push(type(value) + ' ' + value) }\nprintln `${job.attempt} ${row}`");
        try (JobNode node = new JobNode(site, sqlite()).at("2030-01-01T00:00:00Z")) {
            assertThat(
                            node.run(
                                    "db.migrate('stored'); print BT.jobs().map(j -> [j.id, j.status, j.attempts, j.error].join(' ')).join(';')"))
                    .startsWith("waits waiting 1 no luck;cut running 0")
                    .contains("gave-up failed 5 no luck", "does not know");
            String expected = node.run("job = {attempt: '', data: " + value + "}; include('_jobs/types.bt')");
            assertThat(expected).contains("Decimal 4.50", "Date 2025-10-26 01:30:00");
            assertThat(node.run("enqueue('_jobs/types.bt', " + value + "); schedule('0 3 * * *', 'say.bt')"))
                    .isEmpty();
            assertThat(node.run("print db.value(\"select count(*) from bt_jobs where task_name = 'schedule'\")"))
                    .isEqualTo("1");
            node.runtime.close();
            try (JobNode next = new JobNode(site, "", sqlite(), Map.of("BT_JOBS_TAKEOVER_MS", "600"))
                    .at("2030-01-01T00:00:00Z")
                    .open()) {
                next.awaitPrinted("1 " + expected, "2 " + expected, "after a crash");
                next.awaitResult("print BT.jobs().map(j -> j.id).sort().join(' ')", "gave-up later");
            }
        }
    }

    static Stream<Arguments> clockChanges() {
        return Stream.of(TestDatabase.SQLITE, TestDatabase.MARIADB, TestDatabase.POSTGRES)
                .flatMap(kind -> Stream.of(
                        // 02:30 does not exist in Berlin on 31 March 2030, and exists twice on 27 October.
                        Arguments.of(kind, "2030-03-31", "01:00", "2030-04-01 00:30"),
                        Arguments.of(kind, "2030-10-27", "00:30", "2030-10-28 01:30")));
    }

    @ParameterizedTest
    @MethodSource("clockChanges")
    void aScheduleFiresOnceAcrossTwoNodesOverAClockChange(
            TestDatabase kind, String day, String firing, String following) {
        Folders.write(site.resolve("night.bt"), "println 'fired'");
        String next =
                "print date().from_millis(db.value(\"select execution_time from bt_jobs where task_name = 'schedule'\")).format('%Y-%m-%d %H:%M')";
        try (DbFixture db = kind.create("jobs_clock_" + day.replace('-', '_'), site);
                JobNode one = new JobNode(site, db.url);
                JobNode two = new JobNode(site, db.url)) {
            List<JobNode> nodes = List.of(one, two);
            nodes.parallelStream()
                    .forEach(node -> assertThat(node.at(day + "T00:00:00Z")
                                    .run("schedule('30 2 * * *', 'night.bt', {zone: 'Europe/Berlin'})"))
                            .isEmpty());
            assertThat(one.run(next)).isEqualTo(day + " " + firing);
            nodes.forEach(node -> node.at(day + "T" + firing + ":00Z").open());
            one.awaitResult(next, following);
            one.awaitNoJobs();
            assertThat(Stream.concat(one.printed().stream(), two.printed().stream()))
                    .containsExactly("fired");
        }
    }

    @Test
    void aChangedOrRemovedScheduleFiresNoMoreAndAMissedOneFiresOnce() {
        Folders.write(site.resolve("changed.bt"), "println 'changed'");
        Folders.write(site.resolve("removed.bt"), "println 'removed'");
        Folders.write(site.resolve("kept.bt"), "println 'kept'");
        String kept = "schedule('0 * * * *', 'kept.bt');";
        try (JobNode node = new JobNode(site, sqlite()).at("2030-01-01T00:01:00Z")) {
            node.run(kept + "schedule('0 3 * * *', 'changed.bt'); schedule('0 3 * * *', 'removed.bt')");
        }
        for (String day : List.of("02", "20")) {
            try (JobNode node = new JobNode(site, "", sqlite(), Map.of("BT_JOBS_TAKEOVER_MS", "3000"))
                    .at("2030-01-" + day + "T12:01:00Z")) {
                node.run(kept + "schedule('0 3 1 * *', 'changed.bt')");
                node.open().awaitPrinted("kept");
                node.awaitResult("print db.value('select count(*) from bt_jobs')", day.equals("02") ? "4" : "2");
                assertThat(node.printed()).containsExactly("kept");
            }
        }
    }

    @Test
    void aJobWithDamagedDataIsListedAndCanBeDeleted() {
        try (JobNode node = new JobNode(site, sqlite())) {
            assertThat(node.run("""
                    enqueue('say.bt', decimal('4.50'), {delay_ms: 3600000})
                    db.exec("update bt_jobs set task_data = replace(task_data, '4.50', 'x')")
                    damaged = BT.jobs()[0]
                    print [damaged.error, BT.delete_job(damaged.id)].join()""")).isEqualTo("the job's data is damaged in its table,true");
        }
    }
}
