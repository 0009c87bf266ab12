package dev.bt.internal.lib.fs;

import java.io.IOException;

/** What is done while a lock is held. */
interface FileWork<T> {
    T perform() throws IOException;
}
