package dev.bt.spi;

/** What a run prints, as UTF-8. */
public interface RunOutput {
    /** Appends a value as {@code print} shows it. */
    void print(Object value);

    /** Flushes the sink, if the run has one. */
    void flush();

    /** How many bytes the run holds. */
    int size();

    /** Those bytes, valid up to {@link #size}. It is no copy. */
    byte[] buffer();

    /** Whether all that the run holds is one printed array, object or result of {@code json}, white space apart. */
    boolean isOneJsonDocument();
}
