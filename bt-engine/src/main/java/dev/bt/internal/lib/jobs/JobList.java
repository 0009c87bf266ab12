package dev.bt.internal.lib.jobs;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.date.LocalZone;
import dev.bt.internal.lib.sql.db.DbAccess;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code BT.jobs()} and its siblings do. They create neither a database nor a table. */
public final class JobList {
    private JobList() {}

    public static BtArray all(Run run) {
        BtArray list = new BtArray();
        Jobs jobs = withTable(run);
        if (jobs != null) {
            ZoneId zone = LocalZone.of(run.platform());
            jobs.db.read(run, connection -> {
                jobs.table.forEachJob(connection, row -> list.add(describe(row, zone)));
                return list;
            });
        }
        return list;
    }

    /** Whether a job is running, or is due and has yet to start. */
    public static boolean hasWork(Run run) {
        Jobs jobs = withTable(run);
        return jobs != null && jobs.db.read(run, jobs.table::hasWork);
    }

    public static boolean retry(Run run, String id) {
        Jobs jobs = withTable(run);
        return jobs != null && jobs.retry(run, id);
    }

    public static boolean delete(Run run, String id) {
        Jobs jobs = withTable(run);
        return jobs != null && jobs.db.write(run, null, connection -> jobs.table.delete(connection, id));
    }

    private static @Nullable Jobs withTable(Run run) {
        return DbAccess.mayExist(run.platform(), run.project()) && Jobs.of(run).hasTable(run) ? Jobs.of(run) : null;
    }

    private static BtObject describe(JobTable.Row row, ZoneId zone) {
        BtObject entry = new BtObject()
                .put("id", row.id())
                .put("status", row.hasFailed() ? "failed" : row.isPicked() ? "running" : "waiting")
                .put("time", DateValue.of(row.due(), zone));
        StoredJob job = StoredJob.read(row.text());
        if (job == null) {
            return entry.put("error", "it is stored in a format that this release does not know");
        }
        entry.put("file", job.file());
        Object error = Objects.requireNonNullElse(job.error(), Nil.NULL);
        try {
            entry.put("data", JobData.read(job.data()));
        } catch (Fault unreadable) {
            // The list must still show the job, so that it can be deleted.
            error = String.valueOf(unreadable.getMessage());
        }
        return entry.put("attempts", job.runs()).put("error", error);
    }
}
