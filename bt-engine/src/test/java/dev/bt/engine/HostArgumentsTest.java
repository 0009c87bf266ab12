package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bt.annot.Hidden;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which Java method a call reaches, and with what. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
class HostArgumentsTest {
    private record Line(String item, int count, Optional<BigDecimal> price) {}

    static class Address {
        public int floor;
        private String city = "unset";

        @Hidden
        private boolean verified;

        private List<Address> earlier = List.of();

        public String getCity() {
            return city;
        }

        public void setCity(String city) {
            this.city = city;
        }

        public void setVerified(boolean verified) {
            this.verified = verified;
        }

        public void setEarlier(List<Address> earlier) {
            this.earlier = earlier;
        }
    }

    static class Store<K> {
        public String byKey(K key) {
            return key.getClass().getSimpleName();
        }
    }

    private static final class Service extends Store<Integer> {
        private final Address home = new Address();

        public long wide(long n) {
            return n;
        }

        public int narrow(int n) {
            return n;
        }

        public byte tiny(byte n) {
            return n;
        }

        public double real(double n) {
            return n;
        }

        public float single(float n) {
            return n;
        }

        public BigDecimal money(BigDecimal n) {
            return n;
        }

        public String text(String text) {
            return "<" + text + ">";
        }

        public boolean not(boolean flag) {
            return !flag;
        }

        public void nothing() {}

        public static String shared() {
            return "static";
        }

        public DayOfWeek next(DayOfWeek day) {
            return day.plus(1);
        }

        public LocalDate tomorrow(LocalDate day) {
            return day.plusDays(1);
        }

        public long seconds(Instant time) {
            return time.getEpochSecond();
        }

        public int version(UUID id) {
            return id.version();
        }

        public String maybe(Optional<Integer> n) {
            return n.toString();
        }

        public int sum(List<Integer> numbers) {
            return numbers.stream().mapToInt(n -> n).sum();
        }

        public String keyed(Map<DayOfWeek, Set<Long>> map) {
            return map.toString();
        }

        public String line(Line line) {
            return line.toString();
        }

        public String address(Address a) {
            return a.city + a.floor + a.earlier.size() + (a == home);
        }

        public Address home() {
            return home;
        }

        public String join(String glue, int... numbers) {
            return glue + Arrays.toString(numbers);
        }

        public String six(int a, int b, int c, int d, int e, String f) {
            return a + b + c + d + e + f;
        }

        public String load(Class<?> type) {
            return "loaded";
        }

        public String kind() {
            return "none";
        }

        public String kind(long n) {
            return "long";
        }

        public String kind(double n) {
            return "double";
        }

        public String kind(BigDecimal n) {
            return "decimal";
        }

        public String kind(String text) {
            return "text";
        }

        public String kind(Address address) {
            return "address";
        }

        public String kind(Object other) {
            return "other";
        }

        public String pick(UUID id) {
            return "uuid";
        }

        public String pick(DayOfWeek day) {
            return "day";
        }

        public String both(long a, double b) {
            return "first";
        }

        public String both(double a, long b) {
            return "second";
        }

        @Hidden
        public String secret() {
            return "secret";
        }

        @Override
        public String toString() {
            return "service";
        }
    }

    @AutoClose
    private static final HostedScripts SCRIPTS = new HostedScripts(new Service());

    /** A method that has proved quick is called by other code than at first, so each call is repeated. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            wide(9007199254740993) => 9007199254740993
            wide('42') => 42
            narrow(2.0) => 2
            tiny(-128) => -128
            real(3) => 3
            single(0.1) => 0.1
            money(decimal('19.90')) * 2 => 39.80
            money(0.1) => 0.1
            text(7) => <7>
            text(null) => <null>
            not(true) => false
            nothing() => empty
            shared() => static
            next('SUNDAY') => MONDAY
            tomorrow('2024-02-28') => 2024-02-29
            tomorrow(date('2024-12-31')) => 2025-01-01
            seconds(date(60)) => 60
            seconds('1970-01-01T01:01+01:00') => 60
            version('123e4567-e89b-42d3-a456-426614174000') => 4
            maybe(empty) => Optional.empty
            maybe(3) => Optional[3]
            sum([1, 2, '3']) => 6
            keyed({MONDAY: [1, 1, 2]}) => {MONDAY=[1, 2]}
            line({item: 'tea', count: 2}) => Line[item=tea, count=2, price=Optional.empty]
            address({floor: 3, earlier: [{}, {city: 'Lyon'}]}) => unset32false
            address(host.home()) => unset00true
            join('-') => -[]
            join('-', 1, 2) => -[1, 2]
            join('-', [1, 2]) => -[1, 2]
            six(1, 2, 3, 4, 5, 'x') => 15x
            byKey(1) => Integer
            kind() => none
            kind(1) => long
            kind(1.5) => double
            kind(decimal(1)) => decimal
            kind('1') => text
            kind(host.home()) => address
            kind([1]) => other
            pick('MONDAY') => day
            both(1, 1.5) => first
            """)
    void argumentsConvert(String call, String result) {
        assertThat(SCRIPTS.output(
                        "seen = []\nfor 3000 { seen.push(host." + call + ") }\nfor v in seen.unique() { print v }"))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            narrow(2147483648) => argument 1 of narrow(int): 2147483648 does not fit int
            wide(1.5) => 1.5 does not fit long
            wide('4x') => '4x' does not fit long
            wide(null) => null does not fit long
            real(9007199254740993) => does not fit double
            single(0.1234567891) => does not fit float
            not('false') => 'false' does not fit boolean
            next('Funday') => which is one of MONDAY, TUESDAY
            tomorrow('2023-02-29') => does not fit LocalDate
            seconds('2024-01-01T00:00') => text with an offset
            version('1-1-1-1-1') => does not fit UUID
            sum([1, 'x']) => at '1', 'x' does not fit Integer
            line({item: 'tea'}) => at 'count', empty does not fit int
            address({citi: 'Lyon'}) => Address has no property 'citi' to set; did you mean 'city'
            address({verified: true}) => no property 'verified'
            load('java.lang.Runtime') => does not fit Class
            wide() => wide() fits none of wide(long)
            pick('x') => fits none of pick(DayOfWeek) and pick(UUID)
            both(1, 1) => is ambiguous: it fits both(double, long) and both(long, double)
            wde(1) => has no method 'wde'; did you mean 'wide'
            secret() => has no method 'secret'
            getClass() => has no method 'getClass'
            toString() => has no method 'toString'
            wait() => has no method 'wait'
            """)
    void aMistakeIsAFault(String call, String reason) {
        assertThat(SCRIPTS.failure("try { host." + call + " } catch e {}").reason())
                .contains(reason);
    }

    @Test
    void anObjectIsNoFunction() {
        assertThat(SCRIPTS.failure("host(1)").reason()).contains("'host' is not a function", "version");
    }

    @Test
    void aValueThatContainsItselfIsRefused() {
        assertThat(SCRIPTS.failure("a = {}\na.earlier = [a]\nhost.address(a)").reason())
                .contains("cyclic");
    }

    @Test
    void aMethodIsAFunctionToo() {
        assertThat(SCRIPTS.output("print ['a', 'b'].map(host.text)")).isEqualTo("[\"<a>\",\"<b>\"]");
    }

    @Test
    void aLambdaAndAClassOfTheJdkCanBeCalled() {
        Function<Object, Object> greeting = name -> "Hi " + name;
        try (Engine engine = Engine.builder()
                .object("greet", greeting)
                .object("names", List.of("Ada"))
                .build()) {
            assertThat(engine.compile("greet.apply(names.get(0))").run().value())
                    .isEqualTo("Hi Ada");
        }
    }

    @Test
    void aBadNameOrObjectStopsTheBuild() {
        assertThatIllegalArgumentException()
                .isThrownBy(Engine.builder().object("date", new Service())::build)
                .withMessageContaining("'date' is taken");
        assertThatIllegalArgumentException()
                .isThrownBy(Engine.builder().object("a-b", new Service())::build)
                .withMessageContaining("cannot name");
        assertThatIllegalArgumentException()
                .isThrownBy(Engine.builder().object("type_of", String.class)::build)
                .withMessageContaining("java.lang.Class");
    }
}
