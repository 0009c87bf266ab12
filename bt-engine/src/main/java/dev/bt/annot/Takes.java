package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells {@code bt check} and editors what a {@link Builtin} does with an argument. It changes nothing in a run. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Takes {
    /** What the argument is to the built-in. */
    Role value() default Role.DATA;

    /** For an object of options: every key that it may have, separated by spaces. */
    String keys() default "";

    /** The uses of an argument that the tools know. */
    enum Role {
        /** Nothing that the tools need to know. */
        DATA,
        /** The path of a file that runs against the caller's globals. */
        INCLUDED_FILE,
        /** The path of a template, which sees the keys of the next argument as variables. */
        RENDERED_FILE,
        /** The path of a script that runs with globals of its own. */
        SEPARATE_FILE,
        /** The rules of {@code validate}: an object of fields, each of which may have the {@link Takes#keys}. */
        RULES,
        /** As {@link #SEPARATE_FILE}, for a script that is given the global {@code job}. */
        JOB_FILE,
        /** Text that is run as a script. */
        CODE,
        /** Text that is run as SQL. */
        SQL,
        /** Text that counts as markup, unless a method is called on the result. */
        MARKUP,
        /** Text that is printed as it is. */
        OUTPUT,
        /** A function that is given text of the request, and whose result is the response. */
        REQUEST_HANDLER
    }
}
