package dev.bt.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of literal text, or one tag or block, of a template. */
public sealed interface TemplatePart {
    /** Where it lies, with the delimiters of a tag. */
    Span span();

    /** The code of a well-formed tag that is no block tag, else null. */
    default @Nullable Expr code() {
        return null;
    }

    /** Adds all the code in it, that of blocks within it too, in the order of the source. */
    default void addCodeTo(List<Expr> all) {
        Expr code = code();
        if (code != null) {
            all.add(code);
        }
    }

    static void addCode(List<TemplatePart> parts, List<Expr> all) {
        for (TemplatePart part : parts) {
            part.addCodeTo(all);
        }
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

    /** {@code #if}, with a branch for it and for each {@code #elseif}. */
    record IfBlock(List<Branch> branches, List<TemplatePart> otherwise, Span span) implements TemplatePart {
        public record Branch(Expr condition, List<TemplatePart> body) {
            public Branch {
                body = List.copyOf(body);
            }
        }

        public IfBlock {
            branches = List.copyOf(branches);
            otherwise = List.copyOf(otherwise);
        }

        @Override
        public void addCodeTo(List<Expr> all) {
            for (Branch branch : branches) {
                all.add(branch.condition);
                addCode(branch.body, all);
            }
            addCode(otherwise, all);
        }
    }

    /**
     * {@code #for}.
     *
     * @param head an {@link Expr.For}, or for an endless loop an {@link Expr.While}, whose own body is empty
     * @param otherwise what is rendered if there is no round
     */
    record ForBlock(Expr head, List<TemplatePart> body, List<TemplatePart> otherwise, Span span)
            implements TemplatePart {
        public ForBlock {
            body = List.copyOf(body);
            otherwise = List.copyOf(otherwise);
        }

        @Override
        public void addCodeTo(List<Expr> all) {
            all.add(head);
            addCode(body, all);
            addCode(otherwise, all);
        }
    }

    /** {@code #break} or {@code #continue}. */
    record JumpTag(Expr jump, Span span) implements TemplatePart {
        @Override
        public void addCodeTo(List<Expr> all) {
            all.add(jump);
        }
    }

    /** {@code #let}, whose variable lasts for the rest of the list that holds it. */
    record LetTag(Expr.Name name, Expr value, Span span) implements TemplatePart {
        @Override
        public void addCodeTo(List<Expr> all) {
            all.add(value);
        }
    }

    /** {@code #render}. */
    record RenderBlock(Expr file, @Nullable Expr data, List<TemplatePart> content, Span span) implements TemplatePart {
        public RenderBlock {
            content = List.copyOf(content);
        }

        @Override
        public void addCodeTo(List<Expr> all) {
            all.add(file);
            if (data != null) {
                all.add(data);
            }
            addCode(content, all);
        }
    }

    /** What is wrong with a block tag or its place. Unlike a malformed tag, it keeps the whole unit from running. */
    record Mistake(List<SyntaxError> errors, Span span) implements TemplatePart {
        public Mistake {
            errors = List.copyOf(errors);
        }
    }
}
