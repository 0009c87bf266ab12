package dev.bt.internal.lib.date;

import static dev.bt.Scripts.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.Scripts;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DateTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static String inBerlin(String source) {
        return Scripts.script(source).env("TZ", ":Europe/Berlin").output();
    }

    @Test
    void aDatePrintsAsItsLocalTime() {
        assertThat(inBerlin("d = date(0)\nprint [d, '' + d, `${d}`]"))
                .isEqualTo("[\"1970-01-01 01:00:00\",\"1970-01-01 01:00:00\",\"1970-01-01 01:00:00\"]");
    }

    @Test
    void aRepeatedLocalTimeIsTheLaterInstant() {
        assertThat(inBerlin("""
                println date('2023-10-29 02:30').format('%T %z')
                print date('2023-09-29 02:30').add(1, 'month').format('%T %z')
                """)).isEqualTo("02:30:00 +0100\n02:30:00 +0100");
    }

    @Test
    void yearsOutsideFourDigitsCarryASign() {
        assertThat(inBerlin("println date('-1-02-03').format('%F')\nprint date('+12345-02-03').format('%F')"))
                .isEqualTo("-0001-02-03\n+12345-02-03");
    }

    @Test
    void instantsBeforeTheEpochRoundDownAndDifferencesTowardZero() {
        assertThat(
                        inBerlin(
                                "d = date.from_nanos(-1)\nprint [d.timestamp(), d.timestamp_millis(), d.timestamp_nanos(), d.diff(0)]"))
                .isEqualTo("[-1,-1,-1,0]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date(0).add(9223372036854775807, 'weeks')",
                "date(0).add(300000, 'years')",
                "date(9223372036854775807)",
                "date('+262143-01-01')"
            })
    void leavingTheRangeOfYearsFails(String source) {
        assertThat(failure(source)).contains("262142");
    }

    @Test
    void whatHasNoAnswerFails() {
        assertThat(failure("date('2300-01-01').timestamp_nanos()")).contains("does not fit");
        assertThat(failure("date(0).format('%Q')")).contains("'%Q'");
        assertThat(failure("date(0).format('100%')")).contains("'%'");
        assertThat(failure("date(0).format('%-B')")).contains("'%-B'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2024-03-05 07:08:60",
                "2024-03/05",
                "05-03-2024",
                "2024 -03-05",
                "2024-03-05T",
                "2024-03-05 07",
                "2024-03-05T07:08+25:00",
                "2024-03-05 07:08:09."
            })
    void malformedTextIsRefused(String text) {
        assertThatThrownBy(() -> DateParser.parse(text, BERLIN))
                .isInstanceOf(Thrown.class)
                .hasMessageContaining("is not a date");
    }

    @Property(seed = "2", tries = 500)
    void formattingAgreesWithTheJdkAndParsesBack(
            @ForAll @LongRange(min = -2_000_000_000L, max = 200_000_000_000L) long seconds,
            @ForAll @LongRange(max = 999_999_999) long nanos) {
        ZonedDateTime time = Instant.ofEpochSecond(seconds, nanos).atZone(BERLIN);
        assertThat(DateFormatter.format(time, "%Y %B %d %T.%f %a %p %:z"))
                .isEqualTo(DateTimeFormatter.ofPattern("uuuu MMMM dd HH:mm:ss.SSSSSSSSS EEE a xxx", Locale.US)
                        .format(time));
        assertThat(DateParser.parse(DateFormatter.format(time, "%+"), BERLIN)).isEqualTo(time);
    }

    @Property(seed = "3", tries = 3000)
    void anyTextIsReadOrRefusedAsADateAndAsAPattern(@ForAll("mangled") String text) {
        try {
            ZonedDateTime time = DateParser.parse(text, BERLIN);
            assertThat(time.getZone()).isEqualTo(BERLIN);
            assertThat(DateParser.parseOrNull(text, BERLIN)).isEqualTo(time);
        } catch (Thrown refusal) {
            assertThat(DateParser.parseOrNull(text, BERLIN)).isNull();
            assertThat(refusal).hasMessageMatching("(?s).*is not a date.*");
        }
        try {
            assertThat(DateFormatter.format(Instant.EPOCH.atZone(BERLIN), text)).contains("2");
        } catch (Fault refusal) {
            assertThat(refusal).hasMessageContaining("format() does not know");
        }
    }

    @Provide
    Arbitrary<String> mangled() {
        String sound = "2023-03-26T02:30:09.25+02:00";
        return Arbitraries.randomValue(random -> {
            StringBuilder text = new StringBuilder(sound.substring(0, 10 + random.nextInt(sound.length() - 9)));
            List<String> pieces =
                    List.of("", "-", "+", "/", ":", ".", " ", "T", "Z", "0", "9", "99999999999", "%", "%.", "f", "茶");
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(2), pieces.get(random.nextInt(pieces.size())));
            }
            return text.indexOf("2") < 0 ? sound : text.toString();
        });
    }
}
