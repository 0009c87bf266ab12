package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bt.Scripts;
import dev.bt.annot.Builtin;
import dev.bt.annot.Hidden;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What scripts see of the objects that a host gives them. */
@SuppressWarnings({"unused", "JavaUtilDate"})
public class JavaViewsTest {
    static class Customer {
        private final String name = "Ada";

        @Hidden
        private final String password = "hunter2";

        final List<Order> orders = new ArrayList<>();
        int loads;

        public String getName() {
            return name;
        }

        public String getPassword() {
            return password;
        }

        public List<Order> getOrders() {
            loads++;
            return orders;
        }
    }

    static class Order {
        public final int id = 7;
        private final BigDecimal total = new BigDecimal("19.90");
        private boolean open = true;
        private final Customer customer = new Customer();

        Order() {
            customer.orders.add(this);
        }

        public BigDecimal getTotal() {
            return total;
        }

        public boolean isOpen() {
            return open;
        }

        public Customer getCustomer() {
            return customer;
        }
    }

    static class Note {
        public String text = "hi";

        public Optional<String> getURL() {
            return Optional.empty();
        }

        public int getLength() {
            return 2;
        }
    }

    record Account(String user, @Hidden String token, Note note) {}

    static class Holder {
        private final Object held;

        Holder(Object held) {
            this.held = held;
        }

        public Object getHeld() {
            return held;
        }
    }

    public interface Named {
        String getName();
    }

    @Hidden
    static class Vault {}

    static class Shop {
        final Order order = new Order();

        public Order order() {
            return order;
        }

        public void close(Order order) {
            order.open = false;
        }

        public Account account() {
            return new Account("ada", "t0k3n", new Note());
        }

        public void save(Account account) {}
    }

    public static final class Functions {
        private Functions() {}

        @Builtin(name = "first_order", doc = "An entity.")
        public static Object firstOrder() {
            return List.of(new Order());
        }
    }

    private final Shop shop = new Shop();

    @AutoClose
    private final HostedScripts scripts = new HostedScripts(shop);

    private Result run(String source, Object x) {
        return scripts.engine.compile(source).run(Map.of("x", x));
    }

    @Test
    void readsOnlyWhatTheScriptAsksFor() {
        assertThat(
                        scripts.output(
                                "o = host.order()\nprint o.customer.name + ' ' + o.total + ' ' + type(o.total) + ' ' + o['id'] + ' ' + o.nope"))
                .isEqualTo("Ada 19.90 Decimal 7 ");
        assertThat(shop.order.customer.loads).isZero();
    }

    static class RushOrder extends Order {
        @Override
        public BigDecimal getTotal() {
            return BigDecimal.TEN;
        }
    }

    @Test
    void oneSiteReadsEachKindOfValueInItsOwnWay() {
        List<Object> mixed = List.of(new Order(), new RushOrder(), new Note(), Map.of("total", 3), new Order());
        assertThat(run("x.map(each -> each.total ?? 'none').join(' ')", mixed).value())
                .isEqualTo("19.90 10 none 3 19.90");
    }

    @Hidden
    static class SecretCustomer extends Customer {}

    static class Referral {
        private final Customer customer;

        Referral(Customer customer) {
            this.customer = customer;
        }

        public Customer getCustomer() {
            return customer;
        }
    }

    @Test
    void aResultIsJudgedByItsOwnClassAndNotByTheDeclaredOne() {
        assertThat(run("x.customer.name", new Referral(new Customer())).value()).isEqualTo("Ada");
        assertThat(run("type(x.customer)", new Referral(null)).value()).isEqualTo("Null");
        assertThatThrownBy(() -> run("x.customer", new Referral(new SecretCustomer())))
                .hasMessageContaining("scripts cannot have a");
    }

    enum Status {
        OPEN;

        @Override
        public String toString() {
            return "Still open";
        }
    }

    @Test
    void aMapIsKeyedAsItsKeysAreSpeltElsewhere() {
        for (Object key : List.of(Status.OPEN, Locale.UK, new java.sql.Timestamp(0))) {
            assertThat(run("x[0][x[1]]", List.of(Map.of(key, 3), key)).value()).isEqualTo(3L);
        }
    }

    @Test
    void followsCyclesAndKnowsItsObject() {
        assertThat(
                        scripts.output(
                                "o = host.order()\nprint [o.customer.orders[0] == o, o.customer.orders.contains(o), o == o.customer]"))
                .isEqualTo("[true,true,false]");
        assertThat(scripts.failure("print host.order()").reason()).contains("cyclic");
        assertThat(scripts.engine.compile("[host.order()]").run().value()).isEqualTo(List.of(shop.order));
    }

    @Test
    void showsWhatACallHasChangedAndConvertsAListOnceBetweenCalls() {
        assertThat(scripts.output("""
                o = host.order()
                for 100 { o.customer.orders[0] }
                print o.open
                host.close(o)
                print o.open
                o.customer.orders""".concat(".len()"))).isEqualTo("truefalse");
        assertThat(shop.order.customer.loads).isEqualTo(2);
    }

    @Test
    void iteratesAndPrintsAsAnObject() {
        assertThat(run("for k, v in x { print k + '=' + v + ' ' }\nprint x", new Note())
                        .output())
                .isEqualTo("text=hi URL=null length=2 {\"text\":\"hi\",\"URL\":null,\"length\":2}");
    }

    @Test
    void hasNoMethodsCannotBeWrittenAndStaysInItsRun() {
        assertThat(scripts.failure("host.order().getTotal()").reason()).contains("no method 'getTotal'");
        assertThat(scripts.failure("host.order().clear()").reason()).contains("no method 'clear'");
        assertThat(scripts.failure("o = host.order()\no.id = 1").reason()).contains("cannot set 'id'");
        assertThat(scripts.failure("o = host.order()\ntask(fn() { o.id }).await()")
                        .reason())
                .contains("cannot be copied");
    }

    @Test
    void hiddenMembersAreAbsent() {
        assertThat(scripts.output("for k, v in host.order().customer { print k + ' ' }\nprint host.account().keys()"))
                .isEqualTo("name orders [\"user\",\"note\"]");
        assertThat(scripts.failure("host.save(host.account())").reason())
                .contains("Account, which scripts cannot make");
    }

    @Test
    void convertsTheJdksOwnData() {
        List<Object> data = List.of(
                Date.from(Instant.EPOCH),
                java.sql.Date.valueOf("2024-03-05"),
                java.sql.Time.valueOf("07:08:09"),
                java.sql.Timestamp.valueOf("2024-03-05 07:08:09"),
                Optional.of(1),
                BigInteger.TEN.pow(20),
                Long.MAX_VALUE,
                BigInteger.valueOf(Long.MAX_VALUE - 1),
                Duration.ofMinutes(1));
        assertThat(run("print x.join(' ')", data).output())
                .isEqualTo("1970-01-01T00:00:00Z 2024-03-05 07:08:09 2024-03-05T07:08:09 1 100000000000000000000"
                        + " 9223372036854775807 9223372036854775806 PT1M");
        assertThat(run("x + 1", new BigDecimal("0.10")).value()).isEqualTo(new BigDecimal("1.10"));
    }

    @Test
    void aProxyShowsItsInterface() {
        Object proxy = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Named.class}, (self, method, args) -> "Ada");
        assertThat(run("print x", proxy).output()).isEqualTo("{\"name\":\"Ada\"}");
    }

    static Stream<Object> powerful() throws Exception {
        return Stream.of(
                String.class,
                ClassLoader.getSystemClassLoader(),
                new ClassLoader() {},
                new Thread() {},
                new File("a") {},
                Path.of("a"),
                String.class.getMethod("length"),
                String.class.getModule(),
                MethodHandles.lookup(),
                Runtime.getRuntime(),
                System.out,
                new PrintStream(OutputStream.nullOutputStream()) {},
                new Object(),
                new Vault());
    }

    @ParameterizedTest
    @MethodSource
    void powerful(Object object) {
        List<Object> carriers =
                List.of(new Holder(object), Map.of("held", object), Map.of("held", Optional.of(object)));
        for (Object carrier : carriers) {
            for (String use : List.of(
                    "print x.held",
                    "print x",
                    "x.held.name",
                    "x.held.name()",
                    "if x.held {}",
                    "for k in x.held {}",
                    "x.held + 1",
                    "return x.held")) {
                assertThat(catchThrowableOfType(ScriptException.class, () -> run(use, carrier)))
                        .as(use)
                        .hasMessageContaining(
                                "scripts cannot have a " + object.getClass().getName());
            }
        }
        assertThat(run("x.len()", List.of(object)).value()).isEqualTo(1L);
    }

    @Test
    void aHostFunctionsResultIsConvertedToo() {
        assertThat(Scripts.script("print first_order()[0].total")
                        .functions(Functions.class)
                        .output())
                .isEqualTo("19.90");
    }
}
