package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.dialect.TimeTexts;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * What a connection knows of its place on a server.
 *
 * @param server tells the servers behind one address apart
 * @param zoneName the session's, which may be SYSTEM
 * @param offset the session's when it was asked
 */
record ServerFacts(
        String server, long connectionId, long packetBytes, boolean isMariaDb, String zoneName, ZoneOffset offset) {
    interface Opener {
        Connection open() throws SQLException;
    }

    /** MariaDB has no UUID, and skips the comment. */
    private static final String QUERY = "SELECT CONCAT_WS(' ', @@hostname, @@port, @@server_id, @@datadir"
            + " /*!50700 , @@server_uuid */), CONNECTION_ID(), @@max_allowed_packet,"
            + " @@version LIKE '%MariaDB%', @@time_zone, TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), NOW())";

    private static final int NO_SUCH_CONNECTION = 1094;
    private static final int ATTEMPTS = 16;

    static ServerFacts of(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            ResultSet row = statement.executeQuery(QUERY);
            row.next();
            return new ServerFacts(
                    row.getString(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getBoolean(4),
                    row.getString(5),
                    ZoneOffset.ofTotalSeconds(row.getInt(6)));
        }
    }

    /** The zones of a session that BT has not set up. A server's own zone has no name that Java could read. */
    SessionZones zones(ZoneId scriptZone) {
        ZoneId zone = TimeTexts.zoneNamed(zoneName);
        if (zone == null) {
            zone = scriptZone.getRules().getOffset(Instant.now()).equals(offset) ? scriptZone : offset;
        }
        return new SessionZones(scriptZone, zone, zone);
    }

    /**
     * Ends the connection from another. Unlike {@code Statement.cancel}, this works before a statement has started and
     * while its rows arrive. A balancer may lead to another server, where the same id belongs to somebody else.
     */
    void kill(Opener opener) throws SQLException {
        kill(opener, ATTEMPTS);
    }

    private void kill(Opener opener, int attempts) throws SQLException {
        try (Connection other = opener.open();
                Statement statement = other.createStatement()) {
            if (of(other).server.equals(server)) {
                statement.execute("KILL " + connectionId);
            } else if (attempts > 1) {
                // This one stays open meanwhile, or a balancer that counts connections would choose its server again.
                kill(opener, attempts - 1);
            } else {
                throw new SQLException("each of " + ATTEMPTS + " new connections led to another server");
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != NO_SUCH_CONNECTION) {
                throw e;
            }
        }
    }
}
