package dev.bt.servlet.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.answer.SessionChange;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptObject;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Our part of a visitor's session during one request. */
final class Session {
    private static final int TOKEN_BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final @Nullable String stored;
    private final ScriptObject data;
    private final boolean hadData;
    private String token;
    private boolean tokenIssued;
    private boolean renewed;

    Session(@Nullable String stored) {
        SessionFormat.Contents contents =
                stored == null ? new SessionFormat.Contents("", ScriptValues.newObject()) : SessionFormat.read(stored);
        this.stored = stored;
        this.data = contents.data();
        this.hadData = data.size() > 0;
        this.token = contents.token();
    }

    ScriptObject data() {
        return data;
    }

    String issueToken() {
        if (token.isEmpty()) {
            byte[] random = new byte[TOKEN_BYTES];
            RANDOM.nextBytes(random);
            token = Base64.getUrlEncoder().encodeToString(random);
        }
        tokenIssued = true;
        return token;
    }

    boolean hasToken(String given) {
        return !token.isEmpty() && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    void renew() {
        renewed = true;
        token = "";
    }

    /** What to save, given the script's final {@code web.session}; null if nothing has changed. */
    @Nullable
    SessionChange change(@Nullable Object last) {
        if (last != null && !(last instanceof Nil) && !(last instanceof ScriptObject)) {
            throw new Fault("web.session must be an object, but is of type " + ScriptValues.typeName(last));
        }
        ScriptObject kept = last instanceof ScriptObject object ? object : ScriptValues.newObject();
        // Emptying the data is a logout, which ends the token too, unless this very page has handed it out.
        boolean isOver = kept.size() == 0 && (token.isEmpty() || (hadData && !tokenIssued));
        String next = isOver ? null : SessionFormat.write(new SessionFormat.Contents(token, kept));
        return renewed || !Objects.equals(next, stored)
                ? new SessionChange(new SessionMerge(stored, next, renewed), renewed)
                : null;
    }
}
