package dev.bt.internal.analysis.site;

import dev.bt.annot.Takes;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Span;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A place where one file loads another.
 *
 * @param call null for a {@code #render} block
 * @param written the path, or if it is computed, the part of its start that is known
 * @param target the file, or null if it is missing or computed
 * @param given the variables that the target gets from this place; null if they could be any
 * @param withheld the locals around this place that the target cannot see
 */
public record FileLink(
        IndexedFile from,
        Expr.@Nullable Call call,
        Expr path,
        Takes.Role role,
        String written,
        boolean isComputed,
        @Nullable Path target,
        @Nullable Map<String, Span> given,
        Set<String> withheld) {}
