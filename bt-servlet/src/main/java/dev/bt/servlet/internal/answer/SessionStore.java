package dev.bt.servlet.internal.answer;

import org.jspecify.annotations.Nullable;

/** Where a server keeps sessions for several nodes. It needs both sides of a change to merge it with another node's. */
public interface SessionStore {
    /** The context attribute that holds it. */
    String ATTRIBUTE = SessionStore.class.getName();

    /** Takes a change of our attribute in the session with that id. Null stands for no attribute. */
    void changed(String id, @Nullable String before, @Nullable String after);
}
