package dev.bt.internal.lib.crypto;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CryptoTest {
    @Test
    void bytesAreHashedAndEncodedAsBytes() {
        assertThat(output("""
                b = bytes('abc')
                print [crypto(b).sha256() == crypto('abc').sha256(), md5(b) == md5('abc'), md5().write(b) == md5('abc'),
                    crypto('m').hmac_sha256(b) == crypto('m').hmac_sha256('abc'), base64(bytes([255])).encode()]
                """)).isEqualTo("[true,true,true,true,\"/w==\"]");
    }

    @Test
    void everyByteOfALongPasswordCounts() {
        assertThat(output("""
                start = 'x'.repeat(72)
                hash = crypto(start + 'a').password_hash()
                print [start + 'a', start + 'b', start].map(guess -> crypto(guess).password_verify(hash))
                """)).isEqualTo("[true,false,false]");
    }

    @Test
    void hashesMadeByPhpVerify() {
        String hash = "$2y$04$1ptY/riDbqQLPRideaidee7F6AmFipO0AITzfyDSPCb8MA3V7C2Ea";
        assertThat(Crypto.of("thé").passwordVerify(hash)).isTrue();
        assertThat(Crypto.of("the").passwordVerify(hash)).isFalse();
        assertThat(Crypto.of("x".repeat(72))
                        .passwordVerify("$2y$04$WcpWrNEstB33Ukl.nBqOVuaxcl1xSGFixhOb.zcQTjmyFzSJjUzIq"))
                .isTrue();
    }

    @Test
    void whatIsNotAHashVerifiesNothing() {
        for (String hash : List.of("", "null", "$2b$", "$2b$04$" + "!".repeat(53), "$2b$00$" + "a".repeat(53))) {
            assertThat(Crypto.of("").passwordVerify(hash)).isFalse();
        }
    }

    @Test
    void aHashThatWouldTakeDaysIsRefused() {
        assertThat(failure("crypto('a').password_verify('$2b$31$' + 'a'.repeat(53))"))
                .contains("cost of at most 15");
    }

    @Test
    void equalsComparesContent() {
        assertThat(output("print ['ab', bytes('ab'), 'a', 'abc', ''].map(other -> crypto('ab').equals(other))"))
                .isEqualTo("[true,true,false,false,false]");
    }

    @Test
    void randomBytesDifferAndObeyTheLimit() {
        assertThat(output("print crypto.random_bytes(16) == crypto.random_bytes(16)"))
                .isEqualTo("false");
        assertThat(failure("crypto.random_bytes(1000000000000)")).contains("BT_BYTES_LIMIT");
        assertThat(failure("crypto.random_bytes('many')")).contains("at least 1");
    }

    @Test
    void aLongPasswordVerifiesAgainstAHashOfItsFirst72Bytes() {
        // Made by the system's crypt(), which cuts a password as PHP does.
        String hash = "$2y$04$abcdefghijklmnopqrstuuBzzIgyKkz7xMWYSzkIjUSnxEQFQ0WNe";
        assertThat(Crypto.of("a".repeat(72) + "tail").passwordVerify(hash)).isTrue();
        assertThat(Crypto.of("a".repeat(71) + "btail").passwordVerify(hash)).isFalse();
    }
}
