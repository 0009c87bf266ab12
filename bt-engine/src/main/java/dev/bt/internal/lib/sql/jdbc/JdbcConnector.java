package dev.bt.internal.lib.sql.jdbc;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.spi.value.Fault;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/** Opens connections with whichever driver takes the URL. */
final class JdbcConnector extends Connector {
    /** Loading these would start threads for nothing, since their URLs have dialects of their own. */
    private static final Pattern KNOWN = Pattern.compile("(?:com\\.mysql|org\\.postgresql|org\\.sqlite)\\..*");

    private final String url;
    private final String scheme;
    private final Driver driver;
    private final DialectConnection.Factory factory;

    JdbcConnector(String url, PoolSettings settings, DialectConnection.Factory factory) {
        super(settings);
        this.url = url;
        this.factory = factory;
        scheme = url.replaceFirst("(?s)^(jdbc:\\w*).*", "$1:");
        try {
            driver = findDriver();
        } catch (SQLException e) {
            throw new Fault(
                    "no driver takes a " + scheme + " URL; add the driver's jar to WEB-INF/lib or the class path");
        }
    }

    /** DriverManager looks for drivers only once, which may have been before this webapp came. */
    private Driver findDriver() throws SQLException {
        for (ServiceLoader.Provider<Driver> provider :
                ServiceLoader.load(Driver.class, JdbcConnector.class.getClassLoader()).stream()
                        .toList()) {
            if (!KNOWN.matcher(provider.type().getName()).matches()
                    && provider.get().acceptsURL(url)) {
                return provider.get();
            }
        }
        return DriverManager.getDriver(url);
    }

    @Override
    public Connection open(long timeoutMillis) throws SQLException {
        return driver.connect(url, new Properties());
    }

    @Override
    public DialectConnection.Factory unpooled() {
        return factory;
    }

    /** Each driver has its own place for the password. */
    @Override
    public String place() {
        return "the " + scheme + " URL";
    }
}
