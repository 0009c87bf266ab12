package dev.bt.internal.compile.lower;

import dev.bt.internal.syntax.Expr;
import dev.bt.internal.value.Shape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The shapes of a unit's object literals and classes, and from them a guess at the shape behind each {@code .name}. */
final class KnownShapes {
    private final IdentityHashMap<Expr, Shape> ofLiteral = new IdentityHashMap<>();
    private final Map<String, Shape> firstWithKey = new HashMap<>();
    private final IdentityHashMap<Expr.Member, Shape> ofThis = new IdentityHashMap<>();

    KnownShapes(Expr unit) {
        search(unit);
    }

    /** The shape of an object literal or class declaration. */
    Shape of(Expr literal) {
        return Objects.requireNonNull(ofLiteral.get(literal));
    }

    /** A shape that the receiver is likely to have and in which the member is within reach, or null. */
    @Nullable
    Shape guess(Expr.Member member) {
        Shape own = ofThis.get(member);
        return own != null && own.slotOf(member.name()) >= 0 ? own : firstWithKey.get(member.name());
    }

    private record Pending(Expr node, @Nullable Shape enclosing) {}

    /** Keeps its own stack, since a chain of operators may be too long to recurse into. */
    private void search(Expr unit) {
        List<Pending> stack = new ArrayList<>(List.of(new Pending(unit, null)));
        while (!stack.isEmpty()) {
            Pending next = stack.remove(stack.size() - 1);
            Shape enclosing = next.enclosing;
            if (next.node instanceof Expr.ClassDeclaration type) {
                enclosing = noteClass(type);
            } else if (next.node instanceof Expr.ObjectLiteral object) {
                enclosing = noteObject(object, enclosing);
            } else if (enclosing != null
                    && next.node instanceof Expr.Member member
                    && Accesses.isThis(member.receiver())) {
                ofThis.put(member, enclosing);
            }
            List<Expr> children = next.node.children();
            for (int i = children.size() - 1; i >= 0; i--) {
                stack.add(new Pending(children.get(i), enclosing));
            }
        }
    }

    /** Gives the shape of {@code this} within the literal. */
    private @Nullable Shape noteObject(Expr.ObjectLiteral object, @Nullable Shape enclosing) {
        Map<String, Boolean> keys = new LinkedHashMap<>();
        boolean hasMethods = false;
        for (Expr.ObjectLiteral.Entry entry : object.entries()) {
            keys.put(entry.key().intern(), true);
            hasMethods |= entry.value() instanceof Expr.Function;
        }
        Shape shape = note(object, Shape.of(List.copyOf(keys.keySet())), keys);
        return hasMethods ? shape : enclosing;
    }

    private Shape noteClass(Expr.ClassDeclaration type) {
        Map<String, Boolean> members = new LinkedHashMap<>();
        for (Expr.ClassDeclaration.ClassMember member : type.members()) {
            members.put(member.name().intern(), member.pub());
        }
        BitSet privateSlots = new BitSet();
        int slot = 0;
        for (boolean isPublic : members.values()) {
            privateSlots.set(slot++, !isPublic);
        }
        return note(type, Shape.ofMembers(List.copyOf(members.keySet()), privateSlots), members);
    }

    private Shape note(Expr literal, Shape shape, Map<String, Boolean> isPublic) {
        ofLiteral.put(literal, shape);
        for (Map.Entry<String, Boolean> key : isPublic.entrySet()) {
            if (key.getValue()) {
                firstWithKey.putIfAbsent(key.getKey(), shape);
            }
        }
        return shape;
    }
}
