package dev.bt.servlet.internal.session;

import dev.bt.servlet.internal.session.SessionFormat.Contents;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Applies one request's changes, key by key, to a session that a parallel request may have changed meanwhile.
 *
 * @param before the attribute as the request read it
 * @param after the attribute as the request left it
 */
public record SessionMerge(
        @Nullable String before, @Nullable String after, boolean isLogin) implements UnaryOperator<@Nullable String> {
    @Override
    public @Nullable String apply(@Nullable String present) {
        if (Objects.equals(present, before)) {
            return after;
        }
        Contents old = Session.contentsOf(before);
        Contents ours = Session.contentsOf(after);
        if (!isOver(old) && isOver(ours)) {
            return after;
        }
        Contents theirs = Session.contentsOf(present);
        if (!isOver(old) && isOver(theirs)) {
            // A slow page must not undo a logout.
            return isLogin ? after : present;
        }
        boolean hasNewToken = isLogin || !ours.token().equals(old.token());
        String token = (hasNewToken ? ours : theirs).token();
        ScriptObject merged = ScriptValues.newObject();
        for (ScriptObject side : new ScriptObject[] {theirs.data(), ours.data()}) {
            for (int i = 0; i < side.size(); i++) {
                String key = side.keyAt(i);
                boolean isUntouched = isSame(old.data().get(key), ours.data().get(key));
                Object value = (isUntouched ? theirs : ours).data().get(key);
                if (value != null) {
                    merged.put(key, value);
                }
            }
        }
        return token.equals(ours.token()) && isSame(merged, ours.data())
                ? after
                : Session.attributeOf(new Contents(token, merged));
    }

    /** Whether nothing is left but flashes, as after a logout. */
    private static boolean isOver(Contents contents) {
        for (int i = 0; i < contents.data().size(); i++) {
            if (!contents.data().keyAt(i).startsWith(Session.FLASH)) {
                return false;
            }
        }
        return contents.token().isEmpty();
    }

    /** Whether two values that were read from sessions would be stored alike. */
    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        if (one instanceof ScriptObject left && other instanceof ScriptObject right) {
            boolean isSame = left.size() == right.size();
            for (int i = 0; isSame && i < left.size(); i++) {
                isSame = left.keyAt(i).equals(right.keyAt(i)) && isSame(left.valueAt(i), right.valueAt(i));
            }
            return isSame;
        } else if (one instanceof ScriptArray left && other instanceof ScriptArray right) {
            boolean isSame = left.size() == right.size();
            for (int i = 0; isSame && i < left.size(); i++) {
                isSame = isSame(left.get(i), right.get(i));
            }
            return isSame;
        } else if (one instanceof LibraryValue left && other instanceof LibraryValue right) {
            // As text, since 1.5 and 1.50 are stored differently.
            return ScriptValues.text(left).equals(ScriptValues.text(right));
        }
        return Objects.equals(one, other);
    }
}
