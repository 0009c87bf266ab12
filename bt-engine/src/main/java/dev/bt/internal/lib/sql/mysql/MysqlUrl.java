package dev.bt.internal.lib.sql.mysql;

import com.mysql.cj.conf.PropertyKey;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database URL, taken apart. No message quotes a part of it, since a misplaced password could be anywhere. */
final class MysqlUrl {
    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]*|\\[[\\w:.%]+])(?::(\\d{0,5}))?");
    private static final Pattern TIME_ZONE = Pattern.compile("[\\w:/+-]+");
    private static final List<String> SSL_MODES =
            List.of("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY");
    private static final List<String> OPTIONS = List.of(
            "ssl-mode",
            "ssl-ca",
            "ssl-cert",
            "ssl-key",
            "time-zone",
            "collation",
            "charset",
            "socket",
            "statement-cache-capacity");

    /** What other clients call them, in lower case and without punctuation. */
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "ssl",
            "ssl-mode",
            "tls",
            "ssl-mode",
            "usessl",
            "ssl-mode",
            "requiressl",
            "ssl-mode",
            "sslrootcert",
            "ssl-ca",
            "servertimezone",
            "timezone",
            "connectiontimezone",
            "timezone",
            "characterencoding",
            "charset",
            "unixsocket",
            "socket");

    private static final int STATEMENTS_CACHED = 100;

    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> driverOptions = new HashMap<>();
    private final String address;

    private MysqlUrl(String url, int start) {
        int question = url.indexOf('?', start);
        String main = url.substring(start, question < 0 ? url.length() : question);
        int at = main.lastIndexOf('@');
        String[] place = main.substring(at + 1).split("/", 2);
        address = addressOf(place[0]);
        if (question >= 0) {
            readOptions(url.substring(question + 1), url.startsWith("jdbc:"));
        }
        driverOptions.put("user", "root");
        driverOptions.put("allowPublicKeyRetrieval", "true");
        if (url.startsWith("jdbc:")) {
            driverOptions.putAll(options);
        }
        if (at >= 0) {
            String[] credentials = main.substring(0, at).split(":", 2);
            setUnlessEmpty("user", Percent.decode(credentials[0]));
            setUnlessEmpty("password", credentials.length > 1 ? Percent.decode(credentials[1]) : null);
        }
        setUnlessEmpty("dbname", place.length > 1 ? Percent.decode(place[1]) : null);
        translateOptions();
    }

    static MysqlUrl parse(String text) {
        String url = text.strip();
        int slashes = url.indexOf("://");
        if (slashes < 0) {
            throw invalid(url.isEmpty() ? "it is blank" : "it must look like mysql://user:password@host/database");
        }
        return new MysqlUrl(url, slashes + "://".length());
    }

    private static Fault invalid(String why) {
        return new Fault("the MySQL URL is not valid: " + why);
    }

    /** Not read as a form, so that the plus of {@code +08:00} stays. */
    private void readOptions(String query, boolean isJdbc) {
        List<String> given =
                Stream.of(query.split("&")).filter(option -> !option.isEmpty()).toList();
        for (int i = 0; i < given.size(); i++) {
            String[] sides = given.get(i).split("=", 2);
            String name = Percent.decode(sides[0]);
            // A socket factory may read options of its own.
            boolean isDrivers = isJdbc && (PropertyKey.fromValue(name) != null || query.contains("socketFactory="));
            if (!isDrivers
                    && OPTIONS.stream()
                            .noneMatch(own ->
                                    own.equals(name) || own.replace("-", "").equals(name))) {
                throw invalid("its option number " + (i + 1) + " is unknown; " + adviceOn(name, isJdbc));
            } else if (sides.length < 2) {
                throw invalid("its option number " + (i + 1) + " has no value");
            }
            options.put(name, Percent.decode(sides[1]));
        }
    }

    private static String adviceOn(String name, boolean isJdbc) {
        String letters = lettersOf(name);
        Stream<String> drivers = isJdbc ? Stream.of(PropertyKey.values()).map(PropertyKey::getKeyName) : Stream.empty();
        return Stream.concat(drivers, OPTIONS.stream())
                .filter(known -> lettersOf(known).equals(letters))
                .findFirst()
                .or(() -> Optional.ofNullable(OTHER_NAMES.get(letters)))
                .map(known -> "write " + known)
                .orElse("the options are " + String.join(", ", OPTIONS) + (isJdbc ? " and those of Connector/J" : ""));
    }

    private static String lettersOf(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }

    private static String addressOf(String text) {
        Matcher parts = ADDRESS.matcher(text);
        String port = parts.matches() ? parts.group(2) : "65536";
        if (port != null && !port.isEmpty() && Integer.parseInt(port) > 0xffff) {
            throw invalid("it needs one host, and a port up to 65535; write a ? in a password as %3F");
        }
        String host = parts.group(1);
        return (host.isEmpty() ? "localhost" : host) + ":" + (port == null || port.isEmpty() ? "3306" : port);
    }

    private void translateOptions() {
        String sslMode = option("ssl-mode");
        if (sslMode != null && !SSL_MODES.contains(sslMode.toUpperCase(Locale.ROOT))) {
            throw invalid("ssl-mode must be one of " + String.join(", ", SSL_MODES));
        }
        setUnlessEmpty("sslMode", sslMode);
        String chosenMode = driverOptions.get("sslMode");
        if (option("ssl-ca") != null && !"VERIFY_IDENTITY".equalsIgnoreCase(chosenMode)) {
            if ("DISABLED".equalsIgnoreCase(chosenMode)) {
                throw invalid("ssl-ca has no use when ssl-mode is DISABLED");
            }
            driverOptions.put("sslMode", "VERIFY_CA");
        }
        setUnlessEmpty("connectionCollation", option("collation"));
        String charset = option("charset");
        if (charset != null && !charset.toLowerCase(Locale.ROOT).startsWith("utf8")) {
            ScriptRuntime.log().log(
                    Level.WARNING,
                    "The charset of a MySQL URL is not used: text travels as utf8mb4, which loses nothing, and the server converts it for each column");
        }
        String socket = option("socket");
        if (socket != null) {
            driverOptions.put("socketFactory", UnixSocketFactory.class.getName());
            driverOptions.put(UnixSocketFactory.PATH, socket);
            driverOptions.put("sslMode", "DISABLED");
        }
        String zone = timeZone();
        if (zone != null && !TIME_ZONE.matcher(zone).matches()) {
            throw invalid("timezone must be an offset such as +02:00, or the name of a zone");
        }
    }

    private void setUnlessEmpty(String name, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            driverOptions.put(name, value);
        }
    }

    /** An option, whose name may also be written without its hyphens. */
    @Nullable
    String option(String name) {
        return options.getOrDefault(name, options.get(name.replace("-", "")));
    }

    /** The host and port. */
    String address() {
        return address;
    }

    Map<String, String> driverOptions() {
        return driverOptions;
    }

    /** It holds no quote. Null if the URL names none. */
    @Nullable
    String timeZone() {
        return option("time-zone");
    }

    int statementCacheCapacity() {
        String text = option("statement-cache-capacity");
        Long capacity = text == null ? Long.valueOf(STATEMENTS_CACHED) : NumberSyntax.parseInt(text);
        if (capacity == null || capacity < 0 || capacity > Integer.MAX_VALUE) {
            throw invalid("statement-cache-capacity must be a number from 0");
        }
        return capacity.intValue();
    }
}
