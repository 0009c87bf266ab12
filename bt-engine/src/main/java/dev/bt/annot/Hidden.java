package dev.bt.annot;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a method, getter, field or record component from scripts. On a field, even a private one, it hides the field's
 * getter and setter too. On a class, it makes every use of its objects a fault. Subclasses cannot undo it.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.FIELD, ElementType.TYPE})
public @interface Hidden {}
