package dev.bt.internal.lib.sql.pool;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What one or more statements changed.
 *
 * @param id the one that the database made, or null
 */
public record Changes(long rowsAffected, @Nullable Object id) {
    public static final Changes NONE = new Changes(0, null);

    /** The id as an unsigned number, or 0 if there is none or it is no number. */
    public long numericId() {
        if (id instanceof String digits) {
            return digits.matches("9\\d{18}|1\\d{19}") ? new BigInteger(digits).longValue() : 0;
        }
        return id instanceof Long number ? number : 0;
    }

    public Changes plus(Changes other) {
        boolean isLarger = Long.compareUnsigned(numericId(), other.numericId()) > 0;
        return new Changes(rowsAffected + other.rowsAffected, isLarger ? id : other.id);
    }
}
