package dev.bt.cli.war;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A library in the {@code lib} folder beside {@code bt.jar}, which only some sites need. */
enum OptionalLibrary {
    SQLITE("", word("sqlite"), "sqlite-jdbc"),
    POSTGRES("", "\\bpostgres(ql)?:", "postgresql"),
    MYSQL(
            "MySQL Connector/J is under the GPL 2.0 with the Universal FOSS Exception, which matters if you distribute this WAR.",
            word("mysql|mariadb|BT_MYSQL_URL"),
            "mysql-connector-j"),
    REDIS(
            "",
            word("BT_REDIS_URL"),
            "jedis",
            "redis-authx-core",
            "commons-pool2",
            "json",
            "gson",
            "slf4j-api",
            "slf4j-jdk14"),
    JOBS("", "\\benqueue\\s*\\(|" + word("schedule") + "\\s*\\(", "db-scheduler", "slf4j-api", "slf4j-jdk14"),
    SERIAL("", word("device|modbus"), "jSerialComm");

    private final String notice;
    private final Pattern sign;

    @SuppressWarnings("ImmutableEnumChecker") // It comes from List.of.
    private final List<String> artifacts;

    OptionalLibrary(String notice, String sign, String... artifacts) {
        this.notice = notice;
        this.sign = Pattern.compile(sign);
        this.artifacts = List.of(artifacts);
    }

    /** Matches one of the names, but not as a field, nor as in {@code device-width}. */
    static String word(String names) {
        return "(?<![\\w.-])(" + names + ")(?![\\w-])";
    }

    /** What whoever packs it must know, or "". */
    String notice() {
        return notice;
    }

    boolean isNamedIn(String source) {
        return sign.matcher(source).find();
    }

    /** The library's own first, then those that it needs. */
    List<String> artifacts() {
        return artifacts;
    }

    /** As {@code --with} takes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
