package dev.bt.internal.lib.jobs;

/** A schedule that this node has declared, with the job that each firing adds. */
record JobSchedule(CronTimes times, StoredJob job) {
    /** Nodes that declare the same times and file share a row. With other times, it is another schedule. */
    String id() {
        return JobTable.keyOf(times + " " + job.file());
    }
}
