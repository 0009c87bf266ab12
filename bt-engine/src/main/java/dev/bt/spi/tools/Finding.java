package dev.bt.spi.tools;

/**
 * One thing that a check of a file has found.
 *
 * @param line counted from 1
 * @param column in code points, counted from 1
 * @param range the word or character at that place
 * @param message what is wrong, with no place
 * @param description the place, the severity, the message, the source line and a caret, for a terminal
 */
public record Finding(Severity severity, int line, int column, TextRange range, String message, String description) {
    /** Whether the code is sure to be wrong. */
    public enum Severity {
        ERROR,
        WARNING
    }
}
