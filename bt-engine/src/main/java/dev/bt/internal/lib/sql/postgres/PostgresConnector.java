package dev.bt.internal.lib.sql.postgres;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.internal.lib.sql.jdbc.Drivers;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGProperty;

/** Opens connections with pgJDBC. No message quotes a part of the URL, since a misplaced password could be anywhere. */
final class PostgresConnector extends Connector {
    private static final Pattern HOSTS = Pattern.compile("(?:(?:[\\w.-]*|\\[[\\w:.%]+])(?::\\d{1,5})?,?)*+");

    private final Properties options = new Properties();
    private final String hosts;
    private final String driverUrl;
    private final ZoneId scriptZone;
    private ZoneId zone;

    PostgresConnector(String url, PoolSettings settings) {
        super(settings);
        scriptZone = settings.scriptZone();
        zone = scriptZone;
        int slashes = url.indexOf("://");
        if (slashes < 0) {
            throw invalid("it must look like postgres://user:password@host/database");
        }
        String[] sides = url.substring(slashes + "://".length()).split("\\?", 2);
        int at = sides[0].lastIndexOf('@');
        String[] place = sides[0].substring(at + 1).split("/", 2);
        if (!HOSTS.matcher(place[0]).matches()) {
            throw invalid("its host or port cannot be read; write a ? in a password as %3F");
        }
        hosts = place[0].isEmpty() ? "localhost" : place[0];
        driverUrl = "jdbc:postgresql://" + hosts + "/" + (place.length > 1 ? place[1] : "");
        options.setProperty("ApplicationName", "bt");
        if (sides.length > 1) {
            readOptions(sides[1]);
        }
        if (at >= 0) {
            String[] credentials = sides[0].substring(0, at).split(":", 2);
            options.setProperty("user", Percent.decode(credentials[0]));
            if (credentials.length > 1) {
                options.setProperty("password", Percent.decode(credentials[1]));
            }
        }
    }

    private static Fault invalid(String why) {
        return new Fault("the PostgreSQL URL is not valid: " + why);
    }

    /** Names count without case and punctuation, so that those of other clients work where the driver has the option. */
    private void readOptions(String query) {
        List<String> given =
                Stream.of(query.split("&")).filter(option -> !option.isEmpty()).toList();
        for (int i = 0; i < given.size(); i++) {
            String[] sides = given.get(i).split("=", 2);
            String name = sides[0].replaceAll("[_-]", "");
            String value = sides.length > 1 ? Percent.decode(sides[1]) : "true";
            Optional<String> known = Stream.of(PGProperty.values())
                    .map(PGProperty::getName)
                    .filter(name::equalsIgnoreCase)
                    .findFirst();
            if (name.equalsIgnoreCase("timezone")) {
                ZoneId named = TimeTexts.zoneNamed(value);
                if (named == null) {
                    throw invalid("timezone must be an offset such as +02:00, or the name of a zone");
                }
                zone = named;
            } else if (known.isPresent()) {
                options.setProperty(known.get(), value);
            } else {
                throw invalid("its option number " + (i + 1)
                        + " is unknown; the options are timezone and those of pgJDBC, such as sslmode");
            }
        }
    }

    /** In a string the server would take an offset's sign the other way round. */
    private String zoneSetting() {
        return zone instanceof ZoneOffset offset
                ? "SET TIME ZONE INTERVAL '" + offset.getTotalSeconds() + " seconds'"
                : "SET TIME ZONE '" + zone.getId() + "'";
    }

    @Override
    public Connection open(long timeoutMillis) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(options);
        String seconds = Long.toString(Math.min(timeoutMillis, Integer.MAX_VALUE - 1000) / 1000 + 1);
        properties.setProperty("connectTimeout", seconds);
        properties.setProperty("socketTimeout", seconds);
        Connection connection = new org.postgresql.Driver().connect(driverUrl, properties);
        if (connection == null) {
            throw new SQLException("the driver cannot read the URL");
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(zoneSetting());
            connection.setNetworkTimeout(Runnable::run, 0);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public DialectConnection.Factory unpooled() {
        return connection -> new PostgresConnection(connection, scriptZone, zone, zoneSetting());
    }

    @Override
    public String place() {
        return hosts;
    }

    /** The driver registers itself as it loads. */
    static void releaseDriver() {
        try {
            if (Drivers.belongsToWebapp(org.postgresql.Driver.class) && org.postgresql.Driver.isRegistered()) {
                org.postgresql.Driver.deregister();
            }
        } catch (SQLException e) {
            ScriptRuntime.log().log(Level.WARNING, "The PostgreSQL driver could not be released", e);
        }
    }
}
