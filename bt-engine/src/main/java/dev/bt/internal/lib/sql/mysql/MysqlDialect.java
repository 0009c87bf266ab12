package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.spi.value.Fault;
import java.time.ZoneId;
import javax.sql.DataSource;

/** MySQL and MariaDB, through Connector/J. */
public final class MysqlDialect implements Dialect {
    public static final MysqlDialect INSTANCE = new MysqlDialect();

    private MysqlDialect() {}

    @Override
    public String name() {
        return "MySQL";
    }

    @Override
    public SqlText read(String statement) {
        return MysqlText.of(statement);
    }

    @Override
    public Quoting quoting() {
        return Quoting.MYSQL;
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String literal(Object value) {
        return Dialect.super.literal(value instanceof String text ? text.replace("\\", "\\\\") : value);
    }

    @Override
    public void appendEmptyList(StringBuilder statement) {
        statement.append("SELECT NULL FROM DUAL WHERE FALSE");
    }

    @Override
    public String rowOfDefaults() {
        return "() VALUES ()";
    }

    /** A lock's name is the whole server's, and has at most 64 characters. MariaDB takes no endless wait. */
    @Override
    public String migrationLock() {
        return "SELECT GET_LOCK(CONCAT('bt_migrations ', CRC32(COALESCE(DATABASE(), ''))), 31536000)";
    }

    @Override
    public Connector connector(String url, PoolSettings settings) {
        try {
            Class.forName("com.mysql.cj.jdbc.NonRegisteringDriver", false, MysqlDialect.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Fault("mysql needs MySQL Connector/J: add mysql-connector-j.jar (com.mysql:mysql-connector-j)"
                    + " to WEB-INF/lib or the class path");
        }
        return new MysqlConnector(MysqlUrl.parse(url), settings);
    }

    @Override
    public DialectConnection.Factory connectionsOf(DataSource pool, ZoneId scriptZone) {
        return ContainerConnection.factoryFor(pool, scriptZone);
    }

    @Override
    public void releaseDriver() {
        MysqlConnector.stopDriverThread();
    }
}
