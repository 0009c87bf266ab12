package dev.bt.engine;

import org.jspecify.annotations.Nullable;

/**
 * What a run gave.
 *
 * @param value the value of the script's last statement, {@code return} or {@code exit}, copied as by
 *     {@link Host#toJava}
 * @param output all that the script printed
 */
public record Result(@Nullable Object value, String output) {}
