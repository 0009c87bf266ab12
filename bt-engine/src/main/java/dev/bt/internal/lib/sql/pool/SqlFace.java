package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.value.Bytes;
import dev.bt.spi.value.Nil;
import java.util.Base64;

/** The global through which a script has reached a database. They share all but a few conventions. */
public enum SqlFace {
    DB("db", "Db"),
    MYSQL("mysql", "Mysql"),
    SQLITE("sqlite", "Sqlite");

    private final String kind;
    private final String typeName;

    SqlFace(String kind, String typeName) {
        this.kind = kind;
        this.typeName = typeName;
    }

    /** That of the failures which scripts catch. */
    public String kind() {
        return kind;
    }

    public String typeName() {
        return typeName;
    }

    /** What {@code empty} is bound as. */
    public Object absent() {
        return this == MYSQL ? "" : Nil.NULL;
    }

    /** What a column's value is to the script. */
    Object shown(Object value) {
        return this == MYSQL && value instanceof Bytes bytes
                ? Base64.getEncoder().encodeToString(bytes.data())
                : value;
    }
}
