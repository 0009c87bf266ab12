package dev.bt.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of literal text, or one tag, of a template. */
public sealed interface TemplatePart {
    /** Where it lies, with the delimiters of a tag. */
    Span span();

    /** The code of a well-formed tag, else null. */
    default @Nullable Expr code() {
        return null;
    }

    /** Text that is copied as it is. */
    record Text(String text, Span span) implements TemplatePart {}

    /** An expression tag that is one name. Built-ins are not consulted for it. */
    record Variable(Expr.Name name, Span span) implements TemplatePart {
        @Override
        public Expr code() {
            return name;
        }
    }

    /** A tag that is exactly one expression. It inserts the value, and what it prints is discarded. */
    record Value(Expr value, Span span) implements TemplatePart {
        @Override
        public Expr code() {
            return value;
        }
    }

    /** Any other tag. It inserts what it prints, a returned operand, or the value of a lone branch. */
    record Code(Expr.Block body, Span span) implements TemplatePart {
        @Override
        public Expr code() {
            return body;
        }
    }

    /**
     * A tag with syntax errors, of which the first is a fault only when the tag is reached.
     *
     * @param recovered what could be read of its code, which never runs
     */
    record Malformed(List<SyntaxError> errors, Expr.Block recovered, Span span) implements TemplatePart {
        public Malformed {
            errors = List.copyOf(errors);
        }
    }
}
