package dev.bt.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import dev.bt.annot.Builtin;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.MethodTable;
import dev.bt.spi.value.Operator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the language offers to any library value, shown with two that the library does not have. */
public class LibraryValueTest {
    public static final class Metres extends LibraryValue {
        private final long length;

        Metres(long length) {
            this.length = length;
        }

        @Builtin(name = "m", doc = "A length.")
        public static Metres of(long length) {
            return new Metres(length);
        }

        @Override
        public String typeName() {
            return "Metres";
        }

        @Override
        public String text() {
            return length + " m";
        }

        @Override
        public Object operate(Operator operator, Object other, boolean isLeft) {
            if (other instanceof Metres metres) {
                return switch (operator) {
                    case ADD -> new Metres(length + metres.length);
                    case DIVIDE -> length / metres.length;
                    default -> null;
                };
            }
            return operator == Operator.MULTIPLY && other instanceof Number times
                    ? new Metres((long) (length * times.doubleValue()))
                    : null;
        }

        @Override
        public Double order(Object other) {
            return other instanceof Metres metres ? Double.valueOf((double) (length - metres.length)) : null;
        }

        @Override
        public Object asJson() {
            return length;
        }

        @Override
        public boolean isShareable() {
            return true;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Metres metres && metres.length == length;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(length);
        }
    }

    /** A link of a chain, whose neighbour is made only when it is read. A negative number gives an endless chain. */
    public static final class ChainView extends LibraryValue {
        private static final MethodTable EVEN = name -> name.equals("tell") ? (self, args) -> "even " + args[0] : null;
        private static final MethodTable ODD =
                name -> name.equals("tell") ? (self, args) -> ((ChainView) self).number : null;

        private final long number;

        ChainView(long number) {
            this.number = number;
        }

        @Builtin(name = "chain", doc = "A view.")
        public static ChainView of(long number) {
            return new ChainView(number);
        }

        @Override
        public String typeName() {
            return "Chain";
        }

        @Override
        public String text() {
            return "unused";
        }

        @Override
        public List<String> keys() {
            return List.of("number", "next");
        }

        @Override
        public Object property(String name) {
            return switch (name) {
                case "number" -> number;
                case "next" -> number == 0 ? null : new ChainView(number - 1);
                default -> null;
            };
        }

        @Override
        public MethodTable methods() {
            return number % 2 == 0 ? EVEN : ODD;
        }

        @Override
        public UnknownName unknownName() {
            return UnknownName.EMPTY_UNLESS_TYPO;
        }
    }

    private static Scripts script(String source) {
        return Scripts.script(source).functions(Metres.class, ChainView.class);
    }

    @Test
    void itTakesPartInOperatorsOnEitherSide() {
        assertThat(script("""
                fn f(a, b) { `${a + b}, ${0.5 * a}, ${a * 3}, ${type(a / b)}, ${a + '!'}` }
                print f(m(10), m(5))""").output()).isEqualTo("15 m, 5 m, 30 m, Int, 10 m!");
        assertThat(script("m(1) - m(1)").failure()).contains("'-' needs a number, found Metres");
        assertThat(script("x = m(1)\nx++").failure()).contains("'++' needs a number, found Metres");
    }

    @Test
    void itsOrderServesComparisonsAndArrays() {
        assertThat(script("""
                all = [m(10), m(9), m(10)]
                println [m(1) < m(2), m(2) <= m(1), m(1) == m(1), m(1) == 1, m(1) != m(2)]
                println [all.min(), all.max(), all.sum(), all.unique(), all.sort()]
                print match m(9) { m(10) => 'ten', m(9) => 'nine' }""").output()).isEqualTo("[true,false,true,false,true]\n[9,10,29,[10,9],[9,10,10]]\nnine");
        assertThat(script("m(1) < 2").failure()).contains("only against another Metres");
        assertThat(script("[m(1), 2].sum()").failure()).contains("cannot add the Int at index 1");
    }

    @Test
    void onlyAShareableOneCrosses() {
        assertThat(script("x = m(3)\nprint task(fn() { x * 2 }).await()").output())
                .isEqualTo("6 m");
        assertThat(script("x = chain(3)\ntask(fn() { x }).await()").failure()).contains("type Chain");
    }

    @Test
    void oneWithKeysActsAsAnObject() {
        assertThat(script("""
                c = chain(1)
                println [c.number, c['next'].number, c.missing, chain(-1).next.next.number]
                println c
                for key, value in c { println key + '=' + value }
                (number, next) = chain(7)
                print [number, next.number, object(c).keys()]""").output()).isEqualTo("""
                [1,0,null,-3]
                {"number":1,"next":{"number":0,"next":null}}
                number=1
                next={"number":0,"next":null}
                [7,6,["number","next"]]""");
        assertThat(script("print chain(-1)").failure()).contains("cyclic");
        assertThat(script("c = chain(1)\nc.number = 2").failure()).contains("cannot set 'number' on Chain");
    }

    @Test
    void oneSiteCallsTheMethodOfEachTable() {
        assertThat(script("""
                for n in 4 { println chain(n).tell('!') }
                bound = chain(2).tell
                print bound('?')""").output()).isEqualTo("even !\n1\neven !\n3\neven ?");
        assertThat(script("chain(1).tlel()").failure()).contains("Chain has no method 'tlel'");
    }
}
