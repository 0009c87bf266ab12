package dev.bt.internal.lib.sql.dialect;

import java.util.Locale;

/** Why a statement failed, in terms that are alike on every database. */
public enum FailureReason {
    DUPLICATE,
    CONSTRAINT,
    DEADLOCK,
    TIMEOUT,
    CONNECTION;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
