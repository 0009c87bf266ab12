package dev.bt.spi;

/**
 * One thing that a check of a file has found.
 *
 * @param line counted from 1
 * @param column in code points, counted from 1
 * @param message what is wrong, with no place
 * @param description the place, the message, the source line and a caret, for a terminal
 */
public record Finding(Severity severity, int line, int column, String message, String description) {
    /** Whether the code is sure to fail when it is reached. */
    public enum Severity {
        ERROR,
        WARNING
    }
}
