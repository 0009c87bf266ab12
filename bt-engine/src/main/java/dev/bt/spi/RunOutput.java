package dev.bt.spi;

import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** What a run prints, as UTF-8. */
public interface RunOutput {
    /** Makes an empty file that can be read and written. Closing it is up to the opener. */
    interface FileOpener {
        FileChannel open() throws IOException;
    }

    /** Lets output past a few MiB go to a file as it grows. */
    void spillTo(FileOpener opener);

    /** Whether the value is a template's text that is too large for memory, so that it can only be printed. */
    boolean isInFile(Object value);

    /** The file whose first {@link #size} bytes are the output, or null if it is all in memory. */
    @Nullable
    FileChannel file() throws IOException;

    /** Appends a value as {@code print} shows it. */
    void print(Object value);

    /** Flushes the sink, if the run has one. */
    void flush();

    /** How many bytes the run holds. */
    int size();

    /** Those bytes, valid up to {@link #size} unless they are in a {@link #file}. It is no copy. */
    byte[] buffer();

    /** Whether all that the run holds is one printed array, object or result of {@code json}, white space apart. */
    boolean isOneJsonDocument();
}
