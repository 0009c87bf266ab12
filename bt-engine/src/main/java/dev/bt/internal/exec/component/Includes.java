package dev.bt.internal.exec.component;

import dev.bt.internal.exec.Run;
import org.jspecify.annotations.Nullable;

/** The files that one run includes. A request keeps the last, since a loop mostly includes one for each row. */
public final class Includes {
    private @Nullable NamedFile last;

    private Includes() {}

    /** Runs the file that the calling code means by the path, and gives its value. */
    public static Object execute(Run run, String path) {
        NamedFile named = run.inRequest()
                ? run.resources().local(Includes.class, first -> new Includes()).find(run, path)
                : new NamedFile(run, path);
        return run.files().execute(named.unit, named.file);
    }

    private NamedFile find(Run run, String path) {
        NamedFile known = last;
        if (known == null || !known.isNamedBy(path, run.caller().file()) || !known.isFresh()) {
            known = new NamedFile(run, path);
            last = known;
        }
        return known;
    }
}
