package dev.bt.spi;

import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Fault;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * Where a run lives. Tasks and workers inherit it from the run that starts them.
 *
 * @param root the folder that {@code @} names: the entry script's, or the site's
 * @param webapp whether a container hosts the run, which tightens the limits
 * @param escapesTemplates whether template files escape their values
 */
public record Project(Path root, Guard guard, boolean webapp, boolean escapesTemplates) {
    private static final int LONGEST_QUOTE = 200;

    /** What a script wants with a path. */
    public enum Access {
        INCLUDE,
        READ,
        /** Creating, changing, moving or deleting. */
        WRITE
    }

    /** What a file is about to hold. */
    public interface Content {
        InputStream open() throws IOException;
    }

    /** Confines the paths that scripts reach. */
    public interface Guard {
        /** Raises a fault unless the run may use the path in that way. */
        void check(Path path, Access access, ScriptRun run);

        /** Raises a fault unless the run may leave that content at a path which it may write. */
        default void checkContent(Path path, Content content, ScriptRun run) throws IOException {}

        /** Raises a fault unless the run may move or copy that file, whose content may be a visitor's, to the target. */
        default void checkTransfer(Path source, Path target, ScriptRun run) throws IOException {}

        /** Raises a fault if a database at that path could be downloaded. */
        default void checkDatabase(Path file, ScriptRun run) {}

        /** Rises whenever the site moves to another folder, as in a deploy that swaps a link. */
        default long release() {
            return 0;
        }
    }

    private static final class Unconfined implements Guard {
        @Override
        public void check(Path path, Access access, ScriptRun run) {}
    }

    /** A project that may reach every file, as on the command line. */
    public static Project unconfined(Path root) {
        return new Project(root, new Unconfined(), false, false);
    }

    /** The absolute path that a script's text means in the folder {@code directory}. It touches no file. */
    public Path resolve(String text, Path directory) {
        if (text.isBlank()) {
            throw new Fault("the path is empty");
        }
        try {
            boolean rooted = text.equals("@") || text.startsWith("@/") || text.startsWith("@\\");
            String rest = rooted ? text.substring(Math.min(2, text.length())) : text;
            refuseClimbing(rest, text);
            Path path = rooted ? Path.of(root.toString(), rest) : directory.resolve(text);
            return path.normalize();
        } catch (InvalidPathException e) {
            throw new Fault("the path is not valid: " + e.getReason());
        }
    }

    /** In a webapp, raises a fault if a {@code ..} follows a name in the path. */
    public void refuseClimbing(String path) {
        refuseClimbing(path, path);
    }

    private void refuseClimbing(String path, String shown) {
        if (webapp && path.contains("..") && climbsBack(path)) {
            throw new Fault("the path '" + LogText.clipped(shown, LONGEST_QUOTE) + "' is refused: in a webapp, '..' may"
                    + " only start a path, so that a visitor's name cannot leave its folder");
        }
    }

    private static boolean climbsBack(String path) {
        boolean afterName = false;
        for (String segment : path.replace(File.separatorChar, '/').split("/", -1)) {
            boolean isUp = segment.equals("..");
            if (isUp && afterName) {
                return true;
            }
            afterName |= !isUp && !segment.equals(".") && !segment.isEmpty();
        }
        return false;
    }

    /** A path as scripts see it: relative to the root if it lies there. */
    public String relative(Path path) {
        return path.equals(root) ? "." : text(path.startsWith(root) ? root.relativize(path) : path);
    }

    /** A path with {@code /} as its separator. */
    public static String text(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }
}
