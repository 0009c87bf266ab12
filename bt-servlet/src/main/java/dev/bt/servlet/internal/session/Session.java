package dev.bt.servlet.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.answer.SessionChange;
import dev.bt.servlet.internal.session.SessionFormat.Contents;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptObject;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Our part of a visitor's session during one request. */
public final class Session {
    /** Starts the stored key of a flash, so that flashes are saved and merged like data, though scripts see them apart. */
    static final String FLASH = "dev.bt.flash:";

    private static final int TOKEN_BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final @Nullable String stored;
    private final ScriptObject data;
    private final boolean hadData;
    private final Map<String, Object> earlierFlashes = new LinkedHashMap<>();
    private final Map<String, Object> newFlashes = new LinkedHashMap<>();
    private String token;
    private boolean tokenIssued;
    private boolean renewed;

    public Session(@Nullable String stored) {
        this(stored, stored);
    }

    private Session(@Nullable String stored, @Nullable String current) {
        Contents contents = contentsOf(current);
        this.stored = stored;
        this.data = contents.data();
        this.token = contents.token();
        for (int i = 0; i < data.size(); i++) {
            String key = data.keyAt(i);
            if (key.startsWith(FLASH)) {
                earlierFlashes.put(key, data.valueAt(i));
            }
        }
        earlierFlashes.keySet().forEach(data::remove);
        this.hadData = data.size() > 0;
    }

    static Contents contentsOf(@Nullable String attribute) {
        return attribute == null ? new Contents("", ScriptValues.newObject()) : SessionFormat.read(attribute);
    }

    public ScriptObject data() {
        return data;
    }

    public void putFlash(String key, Object value) {
        earlierFlashes.remove(FLASH + key);
        newFlashes.put(FLASH + key, value);
    }

    public @Nullable Object takeFlash(String key) {
        Object value = newFlashes.remove(FLASH + key);
        return value != null ? value : earlierFlashes.remove(FLASH + key);
    }

    public String issueToken() {
        if (token.isEmpty()) {
            byte[] random = new byte[TOKEN_BYTES];
            RANDOM.nextBytes(random);
            token = Base64.getUrlEncoder().encodeToString(random);
        }
        tokenIssued = true;
        return token;
    }

    public boolean hasToken(String given) {
        return !token.isEmpty() && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    public void renew() {
        renewed = true;
        token = "";
    }

    /** What to save, given the script's final {@code web.session}; null if nothing has changed. */
    public @Nullable SessionChange change(@Nullable Object last) {
        String next = attribute(last);
        return renewed || !Objects.equals(next, stored)
                ? new SessionChange(new SessionMerge(stored, next, renewed), renewed)
                : null;
    }

    /** The session of the request's next script, which starts with this one's changes and shares no value with it. */
    public Session handedOn(@Nullable Object last) {
        Session next = new Session(stored, attribute(last));
        next.renewed = renewed;
        return next;
    }

    private @Nullable String attribute(@Nullable Object last) {
        if (last != null && !(last instanceof Nil) && !(last instanceof ScriptObject)) {
            throw new Fault("web.session must be an object, but is of type " + ScriptValues.typeName(last));
        }
        ScriptObject kept = last instanceof ScriptObject object ? object : ScriptValues.newObject();
        // Emptying the data is a logout, which ends the token too, unless this very page has handed it out.
        boolean isLogout = hadData && kept.size() == 0;
        String keptToken = isLogout && !tokenIssued ? "" : token;
        return attributeOf(new Contents(keptToken, withFlashes(kept, isLogout ? Map.of() : earlierFlashes)));
    }

    /** Null if there is nothing to store. */
    static @Nullable String attributeOf(Contents contents) {
        return contents.token().isEmpty() && contents.data().size() == 0 ? null : SessionFormat.write(contents);
    }

    private ScriptObject withFlashes(ScriptObject kept, Map<String, Object> unread) {
        if (unread.isEmpty() && newFlashes.isEmpty()) {
            return kept;
        }
        ScriptObject all = ScriptValues.newObject();
        for (int i = 0; i < kept.size(); i++) {
            all.put(kept.keyAt(i), kept.valueAt(i));
        }
        unread.forEach(all::put);
        newFlashes.forEach(all::put);
        return all;
    }
}
