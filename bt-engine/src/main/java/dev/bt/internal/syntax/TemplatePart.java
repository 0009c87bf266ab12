package dev.bt.internal.syntax;

import org.jspecify.annotations.Nullable;

/** A run of literal text, or one tag, of a template. */
public sealed interface TemplatePart {
    /** The code of a well-formed tag, else null. */
    default @Nullable Expr code() {
        return null;
    }

    /** Text that is copied as it is. */
    record Text(String text) implements TemplatePart {}

    /** An expression tag that is one name. Built-ins are not consulted for it. */
    record Variable(Expr.Name name) implements TemplatePart {
        @Override
        public Expr code() {
            return name;
        }
    }

    /** A tag that is exactly one expression. It inserts the value, and what it prints is discarded. */
    record Value(Expr value) implements TemplatePart {
        @Override
        public Expr code() {
            return value;
        }
    }

    /** Any other tag. It inserts what it prints, or else the operand of the {@code return} that ends it. */
    record Code(Expr.Block body) implements TemplatePart {
        @Override
        public Expr code() {
            return body;
        }
    }

    /** A tag that does not compile, which is a fault only when it is reached. */
    record Malformed(SyntaxError error) implements TemplatePart {}
}
