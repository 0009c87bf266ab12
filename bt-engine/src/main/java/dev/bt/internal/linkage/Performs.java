package dev.bt.internal.linkage;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a public method that compiled code calls for an operation. All the methods of one operation are in one class,
 * and the compiler picks the most special one that fits the types of the operands.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
@Repeatable(Performs.Several.class)
public @interface Performs {
    Op op();

    /**
     * The operands in the order of the parameters, among which an instance method's receiver counts as the first. A
     * {@code Run}, or a {@code Context} with the {@code int} depth of calls, is supplied and takes no operand.
     */
    Operand[] takes() default {};

    /** What the result is, unless it is a primitive or {@code void}. */
    Gives gives() default Gives.REFERENCE;

    /** Whether the method may change variables that live in cells, for example by running script code. */
    boolean changesCells() default false;

    /** Holds the marks of a method that has more than one. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.METHOD)
    @interface Several {
        Performs[] value();
    }
}
