package dev.bt.internal.lib.sql.mysql;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Connector/J beneath a container's pool. It may come from another class loader than BT's, so it is reached by
 * reflection.
 *
 * @param type the driver's interface for connections
 * @param connection the driver's own, without the pool's wrappers
 */
record ContainerDriver(Class<?> type, Connection connection) {
    private static final String PACKAGE = "com.mysql.cj.jdbc.";

    /** The copies of the driver's interface that the pool may use. */
    static List<Class<?>> typesNear(DataSource pool) {
        List<Class<?>> types = new ArrayList<>();
        for (ClassLoader loader : new ClassLoader[] {
            pool.getClass().getClassLoader(),
            Thread.currentThread().getContextClassLoader(),
            ContainerDriver.class.getClassLoader()
        }) {
            try {
                types.add(Class.forName(PACKAGE + "JdbcConnection", false, loader));
            } catch (ClassNotFoundException e) {
                // Another loader may have it, or the pool has another driver.
            }
        }
        return types;
    }

    /** Null if the pool has another driver, or hides it. */
    static @Nullable ContainerDriver beneath(Connection pooled, List<Class<?>> types) throws SQLException {
        for (Class<?> type : types) {
            if (pooled.isWrapperFor(type)) {
                return new ContainerDriver(type, (Connection) pooled.unwrap(type));
            }
        }
        return null;
    }

    /** Passes every cache of statements, and never writes values into the text, whatever the pool's options. */
    PreparedStatement prepareOnServer(String sql) throws SQLException {
        try {
            return (PreparedStatement) type.getMethod("serverPrepareStatement", String.class, int.class)
                    .invoke(connection, sql, Statement.RETURN_GENERATED_KEYS);
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    long connectionId() throws SQLException {
        try {
            return (Long) get(connection, "getId");
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    /** A connection outside the pool, which may have none to spare. */
    Connection openAnother() throws SQLException {
        try {
            Driver driver = Class.forName(PACKAGE + "NonRegisteringDriver", true, type.getClassLoader())
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
            Properties options = new Properties();
            options.putAll((Properties) get(connection, "getProperties"));
            return driver.connect("jdbc:mysql://" + get(connection, "getHostPortPair") + "/", options);
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    /** JDBC gives only the table's own name, which does not tell the sides of a self-join apart. */
    static String aliasOf(ResultSetMetaData metadata, int position) throws SQLException {
        try {
            Object field = ((Object[]) get(metadata, "getFields"))[position - 1];
            return Objects.toString(field.getClass().getMethod("getTableName").invoke(field), "");
        } catch (ReflectiveOperationException anotherDriver) {
            return metadata.getTableName(position);
        }
    }

    private static Object get(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }

    private static SQLException failure(ReflectiveOperationException e) {
        return e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
    }
}
