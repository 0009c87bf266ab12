package dev.bt.internal.lib.jobs;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * One site's table, and the statements that db-scheduler does not run itself. It has that library's columns, with times
 * as milliseconds since 1970, and {@code file_key}, by which a node can leave the jobs of a file to others.
 */
final class JobTable {
    /** The values of {@code task_name}. */
    static final String WAITING = "job";

    static final String FAILED = "failed";
    static final String SCHEDULE = "schedule";

    private static final String PREFIX = "bt_jobs";
    private static final int LONGEST_SUFFIX = 32;
    private static final int KEY_DIGITS = 24;
    private static final String COLUMNS = """
            task_name varchar(16) not null, task_instance varchar(64) not null, file_key varchar(32) not null, \
            task_data %s not null, execution_time bigint not null, picked boolean not null, picked_by varchar(50), \
            last_success bigint, last_failure bigint, consecutive_failures int, last_heartbeat bigint, \
            version bigint not null, primary key (task_name, task_instance)""";

    record Row(String id, boolean hasFailed, boolean isPicked, Instant due, String text) {}

    private final String name;

    /** @param site its context path or {@code BT_JOBS_NAME} */
    JobTable(String site) {
        String given = site.startsWith("/") ? site.substring(1) : site;
        String plain = given.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
        plain = plain.substring(0, Math.min(plain.length(), LONGEST_SUFFIX));
        name = given.isEmpty()
                ? PREFIX
                : PREFIX + "_" + plain
                        + (plain.equals(given) ? "" : "_" + keyOf(given).substring(0, 8));
    }

    String name() {
        return name;
    }

    /** Hexadecimal digits, which are safe to write into a statement. */
    static String keyOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, KEY_DIGITS);
    }

    boolean exists(Connection connection) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        String stored = metadata.storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT) : name;
        try (ResultSet tables = metadata.getTables(connection.getCatalog(), connection.getSchema(), stored, null)) {
            while (tables.next()) {
                // In the pattern, an underscore matches any character.
                if (name.equalsIgnoreCase(tables.getString("TABLE_NAME"))) {
                    return true;
                }
            }
            return false;
        }
    }

    /** It looks first, so a user who may not create tables can use one that exists. */
    boolean createIfMissing(Connection connection) throws SQLException {
        if (exists(connection)) {
            return false;
        }
        String product = connection.getMetaData().getDatabaseProductName();
        String create = "create table if not exists " + name;
        String index = name + "_due";
        String indexed = " (picked, execution_time)";
        try (Statement statement = connection.createStatement()) {
            if (product.equals("MySQL") || product.equals("MariaDB")) {
                statement.execute(create + " (" + COLUMNS.formatted("mediumtext") + ", index " + index + indexed
                        + ") engine = InnoDB");
            } else {
                statement.execute(create + " (" + COLUMNS.formatted("text") + ")");
                statement.execute("create index if not exists " + index + " on " + name + indexed);
            }
        } catch (SQLException e) {
            // On PostgreSQL, one of two nodes that create it together fails in spite of "if not exists".
            if (!"23505".equals(e.getSQLState())
                    && !"42P07".equals(e.getSQLState())
                    && !"42710".equals(e.getSQLState())) {
                throw e;
            }
        }
        return true;
    }

    int insert(Connection connection, String kind, String id, StoredJob job, Instant due) throws SQLException {
        return change(
                connection,
                "insert into " + name
                        + " (task_name, task_instance, file_key, task_data, execution_time, picked, version) values (?, ?, ?, ?, ?, ?, 1)",
                kind,
                id,
                keyOf(job.file()),
                job.text(),
                due.toEpochMilli(),
                false);
    }

    boolean hasSchedule(Connection connection, String id) throws SQLException {
        return has(connection, "task_name = ? and task_instance = ?", SCHEDULE, id);
    }

    /** Gives a picked schedule its next time, unless another node has taken it over. */
    boolean advance(Connection connection, String id, long version, Instant next) throws SQLException {
        return change(
                        connection,
                        "update " + name
                                + " set picked = ?, picked_by = null, execution_time = ?, version = version + 1"
                                + " where task_name = ? and task_instance = ? and version = ?",
                        false,
                        next.toEpochMilli(),
                        SCHEDULE,
                        id,
                        version)
                == 1;
    }

    /** Whether a job that the schedule has added still waits or runs. */
    boolean hasJobOf(Connection connection, String scheduleId) throws SQLException {
        return has(connection, "task_name = ? and task_instance like ?", WAITING, scheduleId + "-%");
    }

    /** Deletes the schedules that have been due since before that time, and that also meet the condition. */
    int deleteSchedules(Connection connection, Instant before, String condition) throws SQLException {
        return change(
                connection,
                "delete from " + name + " where task_name = ? and execution_time < ? and " + condition,
                SCHEDULE,
                before.toEpochMilli());
    }

    /** Whether a job that was due by that time, and meets the condition, is free or is running on that node. */
    boolean hasJobsFor(Connection connection, String node, Instant dueBy, String condition) throws SQLException {
        return has(
                connection,
                "execution_time <= ? and (picked = ? or picked_by = ?) and " + condition,
                dueBy.toEpochMilli(),
                false,
                node);
    }

    /** Deletes a job that is not running. */
    boolean delete(Connection connection, String id) throws SQLException {
        return change(
                        connection,
                        "delete from " + name + " where task_name in (?, ?) and task_instance = ? and picked = ?",
                        WAITING,
                        FAILED,
                        id,
                        false)
                > 0;
    }

    /** Lets a failed job start again, with all its attempts. */
    boolean retry(Connection connection, String id, Instant due) throws SQLException {
        StoredJob job;
        try (PreparedStatement statement = prepare(
                        connection,
                        "select task_data from " + name + " where task_name = ? and task_instance = ?",
                        FAILED,
                        id);
                ResultSet rows = statement.executeQuery()) {
            job = rows.next() ? StoredJob.read(rows.getString(1)) : null;
        }
        return job != null
                && change(
                                connection,
                                "update " + name
                                        + " set task_name = ?, task_data = ?, execution_time = ?, version = version + 1"
                                        + " where task_name = ? and task_instance = ?",
                                WAITING,
                                job.anew().text(),
                                due.toEpochMilli(),
                                FAILED,
                                id)
                        == 1;
    }

    boolean hasWork(Connection connection) throws SQLException {
        // A running job keeps the time at which it was due.
        return has(connection, "task_name = ? and execution_time <= ?", WAITING, System.currentTimeMillis());
    }

    void forEachJob(Connection connection, Consumer<Row> action) throws SQLException {
        try (PreparedStatement statement = prepare(
                        connection,
                        "select task_instance, task_name, picked, execution_time, task_data from " + name
                                + " where task_name in (?, ?) order by execution_time, task_instance",
                        WAITING,
                        FAILED);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                action.accept(new Row(
                        rows.getString(1),
                        FAILED.equals(rows.getString(2)),
                        rows.getBoolean(3),
                        Instant.ofEpochMilli(rows.getLong(4)),
                        rows.getString(5)));
            }
        }
    }

    private boolean has(Connection connection, String condition, Object... values) throws SQLException {
        try (PreparedStatement statement =
                        prepare(connection, "select 1 from " + name + " where " + condition + " limit 1", values);
                ResultSet rows = statement.executeQuery()) {
            return rows.next();
        }
    }

    private static int change(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, values)) {
            return statement.executeUpdate();
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
