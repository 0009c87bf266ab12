package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.core.Connector;
import dev.bt.internal.lib.sql.core.Dialect;
import dev.bt.internal.lib.sql.core.DialectConnection;
import dev.bt.internal.lib.sql.core.PoolSettings;
import dev.bt.internal.lib.sql.core.SqlText;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import javax.sql.DataSource;

/** MySQL and MariaDB, through Connector/J. */
final class MysqlDialect implements Dialect {
    static final MysqlDialect INSTANCE = new MysqlDialect();

    private volatile boolean hasLoadedDriver;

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
    public String literal(Object value) {
        if (value instanceof String text) {
            return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
        } else if (value instanceof Bytes bytes) {
            return "x'" + bytes.text() + "'";
        }
        return value == Nil.NULL ? "NULL" : Values.text(value);
    }

    @Override
    public String emptyList() {
        return "SELECT NULL FROM DUAL WHERE FALSE";
    }

    @Override
    public Connector connector(String url, PoolSettings settings) {
        try {
            Class.forName("com.mysql.cj.jdbc.NonRegisteringDriver", false, MysqlDialect.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Fault("mysql needs MySQL Connector/J: add mysql-connector-j.jar (com.mysql:mysql-connector-j)"
                    + " to WEB-INF/lib or the class path");
        }
        MysqlUrl parsed = MysqlUrl.parse(url);
        hasLoadedDriver = true;
        return new MysqlConnector(parsed, settings);
    }

    @Override
    public DialectConnection.Factory connectionsOf(DataSource pool) {
        return ContainerConnection.factoryFor(pool);
    }

    void releaseDriver() {
        if (hasLoadedDriver) {
            MysqlConnector.stopDriverThread();
        }
    }
}
