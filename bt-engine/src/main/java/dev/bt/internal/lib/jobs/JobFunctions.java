package dev.bt.internal.lib.jobs;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.InRequest.REJECTED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.date.LocalZone;
import dev.bt.internal.lib.sql.core.OpenTransaction;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code enqueue} and {@code schedule}. */
public final class JobFunctions {
    static final String OF_ENQUEUE = "delay_ms attempts retry_ms timeout_ms";
    private static final String OF_SCHEDULE = "zone attempts retry_ms timeout_ms";

    private JobFunctions() {}

    @Builtin(
            name = "enqueue",
            added = true,
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Stores a job in `db` and gives its id. The file runs at least once, on one node at a time, with the global \
            `job`: `{id, data, attempt}`. The options are `delay_ms`, `attempts`, `retry_ms` and `timeout_ms`.""",
            example = "enqueue('_jobs/receipt.bt', {order: 7}, {delay_ms: 0, attempts: 5})")
    public static String enqueue(
            Run run,
            @Takes(Takes.Role.JOB_FILE) String path,
            @Nullable Object data,
            @Takes(keys = OF_ENQUEUE) @Nullable BtObject options) {
        return enqueue(run, null, path, data, options);
    }

    static String enqueue(
            Run run,
            @Nullable OpenTransaction transaction,
            String path,
            @Nullable Object data,
            @Nullable BtObject given) {
        JobOptions options = new JobOptions("enqueue", given, OF_ENQUEUE);
        StoredJob job = options.job(fileOf(run, path), data == null ? Nil.EMPTY : data);
        return Jobs.of(run).add(run, transaction, job, options.delayMillis());
    }

    @Builtin(
            name = "schedule",
            added = true,
            permission = MYSQL,
            inRequest = REJECTED,
            rejection = "a schedule lasts only while each node declares it; call it in the script of BT_WEB_STARTUP",
            doc = """
            Runs the file as a job at the times of five-field cron text, each time on one node. The options are \
            `zone`, `attempts`, `retry_ms` and `timeout_ms`.""",
            example = "schedule('0 3 * * *', '_jobs/nightly.bt', {zone: 'Europe/Berlin'})")
    public static void schedule(
            Run run,
            String cron,
            @Takes(Takes.Role.JOB_FILE) String path,
            @Takes(keys = OF_SCHEDULE) @Nullable BtObject given) {
        JobOptions options = new JobOptions("schedule", given, OF_SCHEDULE);
        StoredJob job = options.job(fileOf(run, path), Nil.EMPTY);
        Jobs.requireLibrary();
        CronTimes times = new CronTimes(cron, LocalZone.chosen(options.zone(), run.platform()));
        Jobs.of(run).declare(run, new JobSchedule(times, job));
    }

    /** Compiles the file, so that a mistake is reported to the caller. The name holds on every node and in the next release. */
    private static String fileOf(Run run, String path) {
        Path file = run.files().checked(run.files().resolve(path), Project.Access.INCLUDE);
        String name = run.project().relative(file);
        if (run.files().load(file).isTemplate()) {
            throw new Fault(name + " is a template, but a job must be a script");
        }
        return name;
    }
}
