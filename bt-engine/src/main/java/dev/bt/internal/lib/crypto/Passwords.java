package dev.bt.internal.lib.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.IllegalBCryptFormatException;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategy;
import dev.bt.spi.value.Fault;
import java.security.SecureRandom;
import java.util.Arrays;

/** Password hashes. A class of its own, so that the bcrypt library loads only when one is needed. */
final class Passwords {
    private static final BCrypt.Version VERSION = BCrypt.Version.VERSION_2B;
    private static final int COST = 12;
    private static final int READ_BYTES = 72;

    /** A hash cannot be interrupted, and each step of the cost doubles its time. */
    private static final int HIGHEST_COST = 15;

    /** bcrypt reads only 72 bytes, so a longer password is replaced by its SHA-512 instead of being cut. */
    private static final LongPasswordStrategy LONG_PASSWORDS = LongPasswordStrategies.hashSha512(VERSION);

    private Passwords() {}

    static String hash(byte[] password, SecureRandom random) {
        return new String(BCrypt.with(VERSION, random, LONG_PASSWORDS).hash(COST, password), UTF_8);
    }

    static boolean verify(byte[] password, String hash) {
        try {
            BCrypt.HashData parsed = VERSION.parser.parse(hash.getBytes(UTF_8));
            if (parsed.cost > HIGHEST_COST) {
                throw Fault.limit("A password hash may have a cost of at most " + HIGHEST_COST);
            }
            // Other systems, PHP among them, cut a long password, and a hash does not say which way made it.
            return matches(password, parsed, LONG_PASSWORDS)
                    || (password.length >= READ_BYTES
                            && matches(Arrays.copyOf(password, READ_BYTES), parsed, LongPasswordStrategies.none()));
        } catch (IllegalBCryptFormatException | IllegalArgumentException e) {
            return false;
        }
    }

    private static boolean matches(byte[] password, BCrypt.HashData hash, LongPasswordStrategy ifLong) {
        return BCrypt.verifyer(VERSION, ifLong).verify(password, hash).verified;
    }
}
