package dev.bt.cli;

import dev.bt.internal.syntax.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Flattens a syntax tree. */
final class Nodes {
    private Nodes() {}

    /** The nodes of a tree, parents first. The children of a node are left out unless it {@code opens}. */
    static List<Expr> under(Expr root, Predicate<Expr> opens) {
        List<Expr> nodes = new ArrayList<>();
        Deque<Expr> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Expr node = pending.pop();
            nodes.add(node);
            List<Expr> children = opens.test(node) ? node.children() : List.of();
            for (int i = children.size() - 1; i >= 0; i--) {
                pending.push(children.get(i));
            }
        }
        return nodes;
    }
}
