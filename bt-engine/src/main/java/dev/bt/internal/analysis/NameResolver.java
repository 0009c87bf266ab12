package dev.bt.internal.analysis;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Expr.Name;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.internal.syntax.TemplatePart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Binds every name and jump of a tree, and applies the rules for constants. A declaration holds for its whole function,
 * so names are collected in one walk and bound after it. The tree may have syntax errors.
 */
public final class NameResolver {
    private record EnclosingLoop(
            Expr loop, @Nullable String label, @Nullable EnclosingLoop outer) {}

    /** What is around a node; {@code loop} is the innermost one that a jump could reach. */
    private record Surroundings(
            LexicalScope scope,
            DefinedConstants constants,
            UnitErrors errors,
            @Nullable EnclosingLoop loop) {
        Surroundings within(@Nullable EnclosingLoop other) {
            return new Surroundings(scope, constants, errors, other);
        }

        Surroundings inBlock() {
            return new Surroundings(new LexicalScope(LexicalScope.Kind.BLOCK, scope), constants, errors, loop);
        }
    }

    private record Pending(Expr node, Surroundings around) {}

    private record Mention(
            Name name,
            LexicalScope scope,
            boolean isRead,
            boolean isWrite,
            @Nullable Expr value) {}

    private final Resolution result;
    private final List<Mention> mentions = new ArrayList<>();

    /** The walk keeps its own stack, since a chain of operators may be too long to recurse into. */
    private final List<Pending> stack = new ArrayList<>();

    private NameResolver(SyntaxTree tree) {
        this.result = new Resolution(tree);
    }

    public static Resolution resolve(SyntaxTree tree) {
        NameResolver resolver = new NameResolver(tree);
        resolver.walk(tree.body());
        resolver.bindMentions();
        return resolver.result;
    }

    private void walk(Expr root) {
        LexicalScope topLevel = new LexicalScope(LexicalScope.Kind.TOP_LEVEL, null);
        enqueue(root, new Surroundings(topLevel, new DefinedConstants(), result.errors, null));
        while (!stack.isEmpty()) {
            Pending next = stack.remove(stack.size() - 1);
            int others = stack.size();
            result.nodes.add(next.node);
            visit(next.node, next.around);
            if (stack.size() > others + 1) {
                Collections.reverse(stack.subList(others, stack.size()));
            }
        }
    }

    private void enqueue(Expr node, Surroundings around) {
        stack.add(new Pending(node, around));
    }

    private void visit(Expr node, Surroundings around) {
        if (node instanceof Name name) {
            // The target of a plain '=' is visited just after its write was noted.
            Mention last = mentions.isEmpty() ? null : mentions.get(mentions.size() - 1);
            boolean isTarget = last != null && last.value != null && last.name.at() == name.at();
            mentions.add(new Mention(name, around.scope, !isTarget, false, null));
        } else if (node instanceof Expr.Function function) {
            function(function, around);
        } else if (node instanceof Expr.Template template) {
            parts(template.parts(), around.within(null));
        } else if (node instanceof Expr.Defer defer) {
            enqueue(defer.body(), around.within(null));
        } else if (node instanceof Expr.While loop) {
            loop(loop, loop.label(), around);
        } else if (node instanceof Expr.For loop) {
            for (Name variable : loop.variables()) {
                declare(variable, null, "a loop variable", around);
            }
            loop(loop, loop.label(), around);
        } else if (node instanceof Expr.Break jump) {
            jump(jump, "break", jump.label(), around);
        } else if (node instanceof Expr.Continue jump) {
            jump(jump, "continue", jump.label(), around);
        } else {
            writes(node, around);
            for (Expr child : node.children()) {
                enqueue(child, around);
            }
        }
    }

    private void function(Expr.Function node, Surroundings outer) {
        LexicalScope scope = new LexicalScope(LexicalScope.Kind.FUNCTION, outer.scope);
        Surroundings inner = new Surroundings(scope, outer.constants.forFunction(), outer.errors, null);
        result.scopes.put(node, scope);
        for (Expr.Function.Param param : node.params()) {
            declare(param.name(), null, "a parameter", inner);
        }
        for (Expr child : node.children()) {
            enqueue(child, inner);
        }
    }

    /** The errors of block tags are those of the whole unit, wherever the template stands. */
    private void parts(List<TemplatePart> parts, Surroundings outer) {
        Surroundings around = new Surroundings(outer.scope, outer.constants, result.errors, outer.loop);
        for (TemplatePart part : parts) {
            if (part instanceof TemplatePart.IfBlock block) {
                for (TemplatePart.IfBlock.Branch branch : block.branches()) {
                    result.holders.put(branch.condition(), block);
                    tagCode(branch.condition(), around.errors, around);
                    parts(branch.body(), around);
                }
                parts(block.otherwise(), around);
            } else if (part instanceof TemplatePart.ForBlock block) {
                forBlock(block, around);
            } else if (part instanceof TemplatePart.LetTag let) {
                Surroundings after = around.inBlock();
                declareInBlock(let.name(), let.value(), "declared with '#let'", after);
                // A function may call itself, and any other value may use an outer variable of the same name.
                tagCode(let.value(), around.errors, let.value() instanceof Expr.Function ? after : around);
                around = after;
            } else if (part instanceof TemplatePart.RenderBlock block) {
                result.renderBlocks.add(block);
                tagCode(block.file(), around.errors, around);
                tagCode(block.data(), around.errors, around);
                parts(block.content(), around.within(null));
            } else if (part instanceof TemplatePart.JumpTag tag) {
                enqueue(tag.jump(), around);
            } else if (part instanceof TemplatePart.Mistake mistake) {
                mistake.errors().forEach(result.errors::add);
            } else if (!(part instanceof TemplatePart.Text)) {
                UnitErrors errors =
                        new UnitErrors(part instanceof TemplatePart.Malformed tag ? tag.errors() : List.of());
                result.tagErrors.put(part, errors);
                if (part.code() != null) {
                    result.holders.put(part.code(), part);
                }
                tagCode(part instanceof TemplatePart.Malformed tag ? tag.recovered() : part.code(), errors, around);
            }
        }
    }

    /** A tag sees the names around it, but is a unit of its own for constants and jumps. */
    private void tagCode(@Nullable Expr code, UnitErrors errors, Surroundings around) {
        if (code != null) {
            LexicalScope scope = new LexicalScope(LexicalScope.Kind.TAG, around.scope);
            enqueue(code, new Surroundings(scope, new DefinedConstants(), errors, null));
        }
    }

    private void forBlock(TemplatePart.ForBlock block, Surroundings around) {
        Expr head = block.head();
        Surroundings inside = around.inBlock();
        result.nodes.add(head);
        for (Expr child : head.children()) {
            tagCode(child, around.errors, around);
        }
        if (head instanceof Expr.For loop) {
            for (Name variable : loop.variables()) {
                declareInBlock(variable, null, "a loop variable", inside);
            }
        }
        String label = head instanceof Expr.For loop ? loop.label() : ((Expr.While) head).label();
        parts(block.body(), inside.within(new EnclosingLoop(head, label, around.loop)));
        parts(block.otherwise(), around);
    }

    private void declareInBlock(Name name, @Nullable Expr value, String use, Surroundings block) {
        block.scope.declareInBlock(name.text());
        change(name, value, use, block);
    }

    /** A loop encloses only its block, which is its last child: a jump in its head belongs to the loop around it. */
    private void loop(Expr node, @Nullable String label, Surroundings around) {
        List<Expr> children = node.children();
        for (Expr head : children.subList(0, children.size() - 1)) {
            enqueue(head, around);
        }
        enqueue(children.get(children.size() - 1), around.within(new EnclosingLoop(node, label, around.loop)));
    }

    private void jump(Expr node, String keyword, @Nullable String label, Surroundings around) {
        for (EnclosingLoop loop = around.loop; loop != null; loop = loop.outer) {
            if (label == null || label.equals(loop.label)) {
                result.jumpTargets.put(node, loop.loop);
                return;
            }
        }
        String wanted = label == null ? "a loop" : "a loop labelled '" + label + "'";
        String advice = around.scope.isInBlock() && around.scope.kind() == LexicalScope.Kind.TAG
                ? "; to leave a '#for', write '${#" + keyword + "}'"
                : "; it cannot leave a function, a tag or a 'defer' block";
        boolean isBlockTag = result.tree().source().text().startsWith("#", node.at() - 1);
        error(
                node.at(),
                isBlockTag
                        ? "'#" + keyword + "' is not inside " + wanted
                                + "; it cannot leave its template or the content of a '#render'"
                        : "'" + keyword + "' is not inside " + wanted + advice,
                around);
    }

    /** Notes the names that the node itself declares or assigns. */
    private void writes(Expr node, Surroundings around) {
        if (node instanceof Expr.Assign assign && assign.target() instanceof Name name) {
            if (assign.op() == null) {
                assign(name, assign.value(), around);
            } else {
                change(name, null, "changed with '" + assign.op().symbol() + "='", around);
            }
        } else if (node instanceof Expr.Increment step && step.target() instanceof Name name) {
            change(name, null, step.delta() > 0 ? "changed with '++'" : "changed with '--'", around);
        } else if (node instanceof Expr.Destructure destructure) {
            for (Name name : destructure.names()) {
                assign(name, null, around);
            }
        } else if (node instanceof Expr.Use use) {
            for (Name name : use.names()) {
                change(name, null, "listed in 'use'", around);
            }
        } else {
            declarations(node, around);
        }
    }

    private void declarations(Expr node, Surroundings around) {
        if (node instanceof Expr.Let let) {
            declare(let.name(), let.value(), "declared with 'let'", around);
        } else if (node instanceof Expr.Try attempt) {
            declare(attempt.variable(), null, "a 'catch' variable", around);
        } else if (node instanceof Expr.BareDeclaration bare) {
            for (Name name : bare.names()) {
                declare(name, null, "declared as a bare name", around);
            }
        } else if (node instanceof Expr.ClassDeclaration type) {
            around.scope.declare(type.name().text());
            assign(type.name(), type, around);
        } else if (node instanceof Expr.FunctionDeclaration function) {
            if (function.pub() && around.scope.kind() == LexicalScope.Kind.FUNCTION) {
                error(function.span().start(), Expr.FunctionDeclaration.MISPLACED_PUB, around);
            }
            around.scope.declare(function.name().text());
            assign(function.name(), function.function(), around);
        }
    }

    /** A write that may define a constant, which is then local to its function. */
    private void assign(Name name, @Nullable Expr value, Surroundings around) {
        mentions.add(new Mention(name, around.scope, false, true, value));
        if (name.isConstant()) {
            around.scope.declare(name.text());
            Name earlier = around.constants.define(name);
            if (earlier != null) {
                constantError(
                        name,
                        "is already defined on line " + result.tree().source().line(earlier.at()),
                        around);
            }
        }
    }

    private void declare(Name name, @Nullable Expr value, String use, Surroundings around) {
        around.scope.declare(name.text());
        change(name, value, use, around);
    }

    /** A write that only a variable can take. The use completes "cannot be ...". */
    private void change(Name name, @Nullable Expr value, String use, Surroundings around) {
        mentions.add(new Mention(name, around.scope, false, true, value));
        if (name.isConstant()) {
            constantError(name, "cannot be " + use, around);
        }
    }

    private void constantError(Name name, String problem, Surroundings around) {
        error(
                name.at(),
                "the constant '" + name.text() + "' " + problem + "; a variable's name starts in lower case",
                around);
    }

    private void error(int at, String reason, Surroundings around) {
        around.errors.add(result.tree().source().error(at, reason));
    }

    private void bindMentions() {
        Map<String, Symbol> globals = result.globals;
        for (Mention mention : mentions) {
            String text = mention.name.text();
            Symbol local = mention.scope.findLocal(text);
            Symbol symbol = local != null ? local : globals.get(text);
            if (symbol == null) {
                symbol = new Symbol(text, null);
                globals.put(text, symbol);
            }
            result.symbols.put(mention.name, symbol);
            if (mention.isRead) {
                symbol.add(new Symbol.Read(mention.name, mention.scope));
            }
            if (mention.isWrite) {
                if (symbol.writes().isEmpty()) {
                    result.written.add(symbol);
                }
                symbol.add(new Symbol.Write(mention.name, mention.value, mention.scope));
            }
        }
    }
}
