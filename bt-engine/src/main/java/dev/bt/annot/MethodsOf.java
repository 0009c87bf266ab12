package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes the static {@link Builtin} methods of a class the methods of one type of value. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface MethodsOf {
    /** The receivers' class: {@code String} for all strings, {@code Number} for Int and Float, or a value class. */
    Class<?> value();
}
