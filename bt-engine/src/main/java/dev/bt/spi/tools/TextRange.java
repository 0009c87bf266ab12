package dev.bt.spi.tools;

/** A stretch of a file, which ends before {@code end}. */
public record TextRange(Point start, Point end) {
    /** A place as editors count it: both from 0, and the column in UTF-16 units. */
    public record Point(int line, int column) {}
}
