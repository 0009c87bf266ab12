package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stands in for a {@link Builtin} of the same class when a call has exactly this method's number of arguments. After
 * the receiver, each argument arrives unboxed as an {@code Object} and a {@code long} (see {@code Tag}); a last
 * {@code Run} parameter is optional and must not be used to run script code.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface FastPath {
    /** The name of the built-in. */
    String value();
}
