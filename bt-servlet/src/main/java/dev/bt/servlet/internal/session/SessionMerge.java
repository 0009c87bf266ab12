package dev.bt.servlet.internal.session;

import dev.bt.servlet.internal.session.SessionFormat.Contents;
import dev.bt.spi.host.ScriptValues;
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
        ScriptObject merged = ScriptValues.newObject();
        for (ScriptObject side : new ScriptObject[] {theirs.data(), ours.data()}) {
            for (int i = 0; i < side.size(); i++) {
                String key = side.keyAt(i);
                boolean isUntouched = stored(old.data(), key).equals(stored(ours.data(), key));
                Object value = (isUntouched ? theirs : ours).data().get(key);
                if (value != null) {
                    merged.put(key, value);
                }
            }
        }
        boolean hasNewToken = isLogin || !ours.token().equals(old.token());
        return Session.attributeOf(new Contents((hasNewToken ? ours : theirs).token(), merged));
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

    /** A text that is the same exactly if the key's value is. */
    private static String stored(ScriptObject data, String key) {
        Object value = data.get(key);
        return value == null
                ? ""
                : SessionFormat.write(new Contents("", ScriptValues.newObject().put("", value)));
    }
}
