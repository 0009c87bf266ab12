package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Lets scripts call the public methods of a Spring bean. Put it on the bean's class or on its {@code @Bean} method. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Scriptable {
    /** The name of the global, by default the bean's. */
    String value() default "";
}
