package dev.bt.internal.lib.date;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Zones, clock changes, and reading by a pattern. */
class ZonedDateTest {
    private static String inBerlin(String source) {
        return Scripts.script(source).env("TZ", "Europe/Berlin").output();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Europe/Berlin | 2025-03-30 | 23 | 00:00
            Europe/Berlin | 2025-10-26 | 25 | 00:00
            America/New_York | 2025-03-09 | 23 | 00:00
            America/New_York | 2025-11-02 | 25 | 00:00
            Australia/Lord_Howe | 2025-10-05 | 23.5 | 00:00
            Australia/Lord_Howe | 2025-04-06 | 24.5 | 00:00
            America/Sao_Paulo | 2018-11-04 | 23 | 01:00
            America/Sao_Paulo | 2018-02-17 | 25 | 00:00
            America/Havana | 2024-03-10 | 23 | 01:00
            America/Havana | 2024-11-03 | 25 | 00:00
            """)
    void aDayOfAClockChangeIsOneDay(String zone, String day, String hours, String start) {
        assertThat(inBerlin("noon = date('" + day + " 12:00', '" + zone + "')\n" + """
                first = noon.start_of_day()
                next = noon.add(1, 'day').start_of_day()
                before = noon.add(-1, 'day')
                print [next.diff(first, 'minutes') / 60, first.format('%F %R'), before.hour(), noon.diff(before, 'days'),
                    before.diff(noon, 'days'), before.add(1, 'day') == noon, before.add(1, 'week').hour(),
                    before.add(24, 'hours').diff(before, 'seconds'), first.add(0, 'days') == first].join(' ')"""))
                .isEqualTo(hours + " " + day + " " + start + " 12 1 -1 true 12 86400 true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            date('2025-10-26').add(1, 'day') | 2025-10-27T00:00:00+01:00
            date('2025-01-30 02:30').add(2, 'months') | 2025-03-30T03:30:00+02:00
            date('2025-03-09 02:30', 'America/New_York') | 2025-03-09T03:30:00-04:00
            date(0).in_zone('+05:30') | 1970-01-01T05:30:00+05:30
            date(date(0, 'UTC'), null) | 1970-01-01T01:00:00+01:00
            date('20250601') | 2025-06-01T00:00:00+02:00
            date('86400000', 'UTC') | 1972-09-27T00:00:00+00:00
            date('20250601T100000Z') | 2025-06-01T12:00:00+02:00
            date('Sun, 06 Nov 1994 08:49:37 GMT') | 1994-11-06T09:49:37+01:00
            date('Sunday, 06-Nov-94 08:49:37 GMT') | 1994-11-06T09:49:37+01:00
            date('Sun Nov  6 08:49:37 1994') | 1994-11-06T09:49:37+01:00
            date('Sun, 6 Nov 1994 08:49:37 -0500') | 1994-11-06T14:49:37+01:00
            date('2025-10-26T02:30+02:00[Europe/Berlin]') | 2025-10-26T02:30:00+02:00
            date('2025-06-01T10:00:00.5Z[UTC]') | 2025-06-01T12:00:00.500+02:00
            date.parse('1.6.2025 12:05 am', '%d.%m.%Y %I:%M %p', 'UTC') | 2025-06-01T00:05:00+00:00
            date.parse(' june 2025 ', '%B %Y') | 2025-06-01T00:00:00+02:00
            date.parse('2025-W01', '%G-W%V') | 2024-12-30T00:00:00+01:00
            date.parse('2025-06-01', null, 'Asia/Tokyo') | 2025-06-01T00:00:00+09:00
            """)
    void reads(String expression, String expected) {
        assertThat(inBerlin("print " + expression + ".format('%+')")).isEqualTo(expected);
    }

    @Test
    void textThatIsNoDateParsesToNull() {
        assertThat(inBerlin("""
                tries = [[''], [empty], ['2025'], ['20251301'], ['2025-02-29'], ['+999999-01-01'], ['31.04.2025', '%d.%m.%Y'],
                    ['1/6/25', '%d/%m/%Y'], ['2025-06-01 x', '%F'], ['Mon 2025-06-01', '%a %F'], ['13 pm', '%I %p'],
                    ['24:00', '%R'], ['2025 366', '%Y %j'], ['2025-06-01T10:00Z[Mars/Base]'], ['999999999999999999', '%s']]
                print tries.filter(t -> date.parse(t[0], t[1]) !== null)""")).isEqualTo("[]");
    }

    @Test
    void mistakesAreNamed() {
        assertThat(Scripts.failure("date(0, 'Berlin')")).contains("'Berlin' is not a time zone");
        assertThat(Scripts.failure("date('20251301')")).contains("eight digits");
        assertThat(Scripts.failure("date.parse('x', '%Y %Q')")).contains("'%Q'");
        assertThat(Scripts.failure("date(0) < '2025-01-01'")).contains("only against another Date");
    }

    @Test
    void monthsAndYearsAreCountedWhole() {
        assertThat(inBerlin("""
                d = date('2025-06-15')
                print [d.diff('2025-04-15', 'months'), d.diff('2025-04-16', 'months'), d.diff('2000-06-16', 'years')]""")).isEqualTo("[2,1,24]");
    }

    @Test
    void datesCompareSortAndCrossByInstant() {
        assertThat(inBerlin("""
                early = date('2025-06-01 09:00', 'Asia/Tokyo')
                late = date('2025-06-01 08:00')
                println [early < late, early >= late, early == early.in_zone('UTC'), [early, early.in_zone('UTC')].unique().len()]
                println [[late, early].sort(), [late, early].sort_by(d -> [d]), [early, late].max()].flat().map(d -> d.hour())
                print task(fn() { early.add(1, 'day') }).await().format('%+')""")).isEqualTo("[true,false,true,1]\n[9,8,9,8,8]\n2025-06-02T09:00:00+09:00");
    }

    @Property(seed = "7", tries = 200)
    void whatAPatternWritesItReadsBack(@ForAll @LongRange(max = 3_000_000_000L) long seconds) {
        ZoneId zone = ZoneId.of("America/St_Johns");
        ZonedDateTime time = Instant.ofEpochSecond(seconds).atZone(zone);
        for (String pattern : List.of(
                "%+",
                "%s",
                "%c %z",
                "%D %r %Z",
                "%Y%m%d%H%M%S%3f%z",
                "%G-W%V-%u %T%:z",
                "%Y %j %k:%M:%S%::z",
                "%C%y %U %a %T %z",
                "%A, %-d %B %Y, %l.%M.%S %P %z")) {
            String text = DateFormatter.format(time, pattern);
            assertThat(DateScanner.scan(text, pattern, zone)).as(text).isEqualTo(time);
        }
        assertThat(DateParser.parse(time.toString(), zone)).isEqualTo(time);
    }
}
