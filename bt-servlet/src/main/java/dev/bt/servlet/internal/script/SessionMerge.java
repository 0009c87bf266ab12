package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.script.SessionFormat.Contents;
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
record SessionMerge(@Nullable String before, @Nullable String after, boolean isLogin)
        implements UnaryOperator<@Nullable String> {
    @Override
    public @Nullable String apply(@Nullable String present) {
        if (after == null || Objects.equals(present, before)) {
            return after;
        }
        if (present == null) {
            // A slow page must not undo a logout.
            return isLogin ? after : null;
        }
        Contents old = before == null ? new Contents("", ScriptValues.newObject()) : SessionFormat.read(before);
        Contents ours = SessionFormat.read(after);
        Contents theirs = SessionFormat.read(present);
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
        return SessionFormat.write(new Contents((hasNewToken ? ours : theirs).token(), merged));
    }

    /** A text that is the same exactly if the key's value is. */
    private static String stored(ScriptObject data, String key) {
        Object value = data.get(key);
        return value == null
                ? ""
                : SessionFormat.write(new Contents("", ScriptValues.newObject().put("", value)));
    }
}
