package dev.bt.internal.compile.builtin;

import dev.bt.internal.exec.Declaration;
import java.util.List;

/**
 * A declared built-in and the Java member behind it.
 *
 * @param fastPaths the {@code @FastPath} methods that stand in for it
 */
record Member(Declaration declaration, Class<?> owner, Signature signature, List<Signature> fastPaths) {
    /** A method or field of the owner. */
    record Signature(String name, String descriptor, boolean isStatic) {}
}
