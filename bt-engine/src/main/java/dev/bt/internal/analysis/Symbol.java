package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One variable or constant: a local of one function or template block, or a global as one unit sees it. */
public final class Symbol {
    /**
     * A place that declares the symbol or gives it a value.
     *
     * @param value the expression that it is set to, or null if there is none, as for a parameter or {@code +=}
     * @param scope where the write stands; one in a tag lasts only until the tag ends
     */
    public record Write(Expr.Name name, @Nullable Expr value, LexicalScope scope) {}

    /** A place that uses its value. */
    public record Read(Expr.Name name, LexicalScope scope) {}

    private final String name;
    private final @Nullable LexicalScope owner;
    private final List<Write> writes = new ArrayList<>();
    private final List<Read> reads = new ArrayList<>();

    Symbol(String name, @Nullable LexicalScope owner) {
        this.name = name;
        this.owner = owner;
    }

    public String name() {
        return name;
    }

    /** The scope that declares it, or null for a global. */
    public @Nullable LexicalScope owner() {
        return owner;
    }

    /** Whether a template's {@code #for} or {@code #let} declares it. */
    public boolean isOfBlock() {
        return owner != null && owner.kind() == LexicalScope.Kind.BLOCK;
    }

    /** Its writes within the unit, in source order. A global with none is a built-in, or is set elsewhere or nowhere. */
    public List<Write> writes() {
        return Collections.unmodifiableList(writes);
    }

    /** The first expression that it is set to, or null. */
    public @Nullable Expr firstValue() {
        for (Write write : writes) {
            if (write.value != null) {
                return write.value;
            }
        }
        return null;
    }

    void add(Write write) {
        writes.add(write);
    }

    /** Its reads within the unit. {@code n += 1} is both a read and a write. */
    public List<Read> reads() {
        return Collections.unmodifiableList(reads);
    }

    void add(Read read) {
        reads.add(read);
    }
}
