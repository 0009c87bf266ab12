package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The value of a {@link Builtin} parameter whose argument is left out. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Default {
    /** For a {@code long} position or count that reaches to the end of any sequence. */
    String END = "9223372036854775807";

    /** For an {@code Object} parameter: the value {@code empty}. Any other default of such a parameter is a String. */
    String EMPTY = "empty";

    /** The value, spelled as Java's {@code parse} methods for the parameter's type read it. */
    String value();
}
