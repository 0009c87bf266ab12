package dev.bt.servlet.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.spi.value.Fault;
import jakarta.servlet.http.HttpServletRequest;
import java.security.MessageDigest;
import java.security.Principal;
import java.util.Base64;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Reads roles and CSRF tokens from Spring Security, which we do not depend on and the host may not have. */
final class SpringSecurity {
    private static final String PACKAGE = "org.springframework.security.";

    private SpringSecurity() {}

    /** Its own {@code isUserInRole} knows the user only on the thread that ran the filters. */
    static boolean grants(@Nullable Principal principal, String role) {
        if (principal == null
                || !(call(principal, "core.Authentication", "getAuthorities") instanceof Collection<?> granted)) {
            return false;
        }
        String wanted = role.startsWith("ROLE_") ? role : "ROLE_" + role;
        return granted.stream()
                .anyMatch(authority -> wanted.equals(call(authority, "core.GrantedAuthority", "getAuthority")));
    }

    /** The token is made on first use, which may create a session or a cookie. */
    static String csrfToken(HttpServletRequest request) {
        Object offered = request.getAttribute(Snapshot.HOST_CSRF_ATTRIBUTE);
        if (offered != null && call(offered, "web.csrf.CsrfToken", "getToken") instanceof String token) {
            return token;
        }
        throw new Fault("the host no longer offers a CSRF token for this request");
    }

    /** It masks its token differently in each request. */
    static boolean isSameToken(String given, String current) {
        byte[] secret = unmasked(current);
        return MessageDigest.isEqual(given.getBytes(UTF_8), current.getBytes(UTF_8))
                || (secret.length > 0
                        && (MessageDigest.isEqual(unmasked(given), secret)
                                || MessageDigest.isEqual(given.getBytes(UTF_8), secret)));
    }

    /** A masked token is random bytes followed by their exclusive or with the secret. */
    private static byte[] unmasked(String token) {
        try {
            byte[] halves = Base64.getUrlDecoder().decode(token);
            byte[] secret = new byte[halves.length % 2 == 0 ? halves.length / 2 : 0];
            for (int i = 0; i < secret.length; i++) {
                secret[i] = (byte) (halves[i] ^ halves[secret.length + i]);
            }
            return secret;
        } catch (IllegalArgumentException notMasked) {
            return new byte[0];
        }
    }

    /** The result of an interface's getter, or null if the target does not implement that interface. */
    private static @Nullable Object call(Object target, String type, String getter) {
        try {
            Class<?> declaring =
                    Class.forName(PACKAGE + type, false, target.getClass().getClassLoader());
            return declaring.isInstance(target) ? declaring.getMethod(getter).invoke(target) : null;
        } catch (ClassNotFoundException notInThisHost) {
            return null;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Spring Security's " + getter + " failed", e);
        }
    }
}
