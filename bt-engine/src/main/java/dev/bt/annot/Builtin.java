package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Offers a public member of a public class to scripts. Binding, the policy checks and the reference manual all come
 * from this one declaration.
 *
 * <ul>
 *   <li>A static method is a global function or, in a class marked {@link MethodsOf}, a method whose receiver is the
 *       first parameter.
 *   <li>An instance method is a method of its class's values.
 *   <li>A static field is a global constant.
 * </ul>
 *
 * <p>A parameter's type chooses the conversion of its argument: {@code String} and {@code CharSequence} as by
 * {@code string()}, {@code long} as by {@code int()}, {@code double} as by {@code float()}, {@code boolean} by
 * truthiness, {@code Object} unchanged, and a final {@code Object...} the remaining arguments. Any other value class,
 * such as {@code Fn} or {@code BtArray}, accepts only its own values. An argument that is left out takes its
 * {@link Default}, is {@code null} if the parameter is {@code @Nullable}, and is otherwise a fault. So is an extra
 * argument. A {@code Run} parameter, in any position, receives the calling run; whatever runs script code or reads
 * globals must take one.
 *
 * <p>The result is a script value, a {@code long}, {@code int}, {@code double} or {@code boolean}. {@code void} and
 * {@code null} give {@code empty}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.FIELD})
public @interface Builtin {
    /** The name that scripts use. */
    String name();

    /** The entry in the reference manual, as Markdown. */
    String doc();

    /** A script that shows the built-in at work. */
    String example() default "";

    /** What {@link #example} prints. */
    String prints() default "";

    /** Whether a web request may make this call. */
    InRequest inRequest() default InRequest.ALLOWED;

    /** For a rejected call: the reason and what to use instead, as in "there is no terminal; read web.get instead". */
    String rejection() default "";

    /** The capability that the call needs. */
    Permission permission() default Permission.NONE;

    /**
     * Whether {@code name.method(x)} means {@code name().method(x)}, unless a function is named {@code name.method}.
     */
    boolean constructor() default false;

    /**
     * Whether this global is unknown to the reference runtime. It is then found only when it is called or followed by
     * a dot, so that programs which read the name as an unset variable keep working.
     */
    boolean added() default false;

    /**
     * The class of the result, for {@code bt check} and editors, where the method's own return type is {@code Object} and
     * yet every result but {@code empty} is of one type.
     */
    Class<?> gives() default Object.class;

    /** For a feature that is not built: what {@code bt check} says of a call. */
    String unbuilt() default "";
}
