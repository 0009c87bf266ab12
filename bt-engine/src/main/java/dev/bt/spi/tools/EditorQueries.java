package dev.bt.spi.tools;

import dev.bt.spi.tools.TextRange.Point;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The analysis as an editor needs it. Call it from one thread of the engine, whose stack holds deeply nested code. */
public interface EditorQueries {
    /** The names that may replace the text in {@code replaced}. */
    record Choices(TextRange replaced, List<NameInfo> names) {}

    /** A call that is being written, and the index of the parameter at the cursor. */
    record OpenCall(NameInfo function, int parameter) {}

    /** Where something is defined. */
    record Target(Path file, TextRange range) {}

    /** A definition in a file's outline. */
    record OutlineEntry(NameInfo info, TextRange whole, TextRange name, List<OutlineEntry> children) {}

    /** Names a folder that the editor has open. The files in it may load each other. */
    void addFolder(Path folder);

    /** From now on the file has this text, whatever is on disk; with null, what is on disk counts again. */
    void setText(Path file, @Nullable String text);

    /** As {@code bt check} finds them, but for the compiler's limits on size. */
    List<Finding> findings(Path file);

    Choices complete(Path file, Point cursor);

    @Nullable
    NameInfo describe(Path file, Point cursor);

    @Nullable
    OpenCall openCall(Path file, Point cursor);

    List<Target> definitions(Path file, Point cursor);

    List<OutlineEntry> outline(Path file);
}
