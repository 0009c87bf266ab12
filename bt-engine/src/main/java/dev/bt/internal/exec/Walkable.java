package dev.bt.internal.exec;

import dev.bt.internal.value.Cursor;

/** A library value that {@code for} walks. It gets the run, since its elements may have to be waited for. */
public interface Walkable {
    Cursor iterate(Run run);
}
