package dev.bt.internal.lib.csv;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Thrown;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a,b\\r\\n1,2\\r\\n => {} => [{"a":"1","b":"2"}]
            \uFEFF"a";b\\r\\r;\\r1;2,5 => {} => [{"a":"1","b":"2,5"}]
            a\\tb, c\\n1\\t2,5 => {} => [{"a":"1","b, c":"2,5"}]
            sep=|\\na|b\\n1|2 => {} => [{"a":"1","b":"2"}]
            a, b\\n1, "x, y" => {} => [{"a":"1","b":"x, y"}]
            a,b,\\n1,"x\\n""y""\",\\n2 => {} => [{"a":"1","b":"x\\n\\"y\\""},{"a":"2","b":""}]
            a,b\\n1,2,\\n3,4, => {} => [{"a":"1","b":"2"},{"a":"3","b":"4"}]
            a, b\\n1, 2 => {} => [{"a":"1","b":"2"}]
            a,b\\n1, 2 => {} => [{"a":"1","b":" 2"}]
            a,b\\n  "1"  ,2 => {} => [{"a":"1","b":"2"}]
            ,a\\n0,1 => {} => [{"":"0","a":"1"}]
            a\\nx;y\\nz => {} => [{"a":"x;y"},{"a":"z"}]
            \\n => {} => []
            1;2\\n3 => {header: false} => [["1","2"],["3"]]
            ```csv\\na;b\\n1;2\\n```\\n => {} => [{"a":"1","b":"2"}]
            Here:\\r\\n```\\r\\na\\r\\n1\\r\\n``` => {columns: ['a']} => [{"a":"1"}]
            a\\n"\\n```\\n"\\n``` => {} => [{"a":"\\n```\\n"},{"a":"```"}]
            a,b\\n,kg\\nx,1\\nTotal,1 => {units: 'skip', totals: 'skip'} => [{"a":"x","b":"1"}]
            a,b\\n,kg\\nx,1\\nSum,1 => {units: 'keep', totals: 'keep'} => [{"a":"","b":"kg"},{"a":"x","b":"1"},{"a":"Sum","b":"1"}]
            a,b\\nShell,1\\nTotal,7 => {totals: 'skip'} => [{"a":"Shell","b":"1"},{"a":"Total","b":"7"}]
            a,b\\nx,y\\n1,2 => {units: 'skip'} => [{"a":"x","b":"y"},{"a":"1","b":"2"}]
            a,b\\nTea,-\\nRum,2 => {units: 'skip'} => [{"a":"Tea","b":"-"},{"a":"Rum","b":"2"}]
            1:2 => {header: false, separator: ':', columns: ['a', 'b']} => [{"a":"1","b":"2"}]
            "Big" sale, 2025\\n\\nx; B ;x;A\\n0;2;0;1 => {columns: ['a', 'b']} => [{"a":"1","b":"2"}]
            """)
    void parses(String text, String options, String expected) {
        assertThat(output("print csv('" + text + "').parse(" + options + ")")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            a,b\\n"1\\n",2\\n\\n1,4,50 => {} => 5 => the row has 3 cells
            a,b,c\\n1,2,3\\n1,4,50, => {} => 3 => the row has 4 cells
            Title\\n\\na;b\\n1;2;3 => {columns: ['a']} => 4 => the row has 3 cells
            Title\\na;b\\n1;2 => {} => 2 => 'columns'
            Title,\\na,b\\n1,2 => {} => 1 => 'columns'
            a,b,a\\n1,2,3 => {} => 1 => 'a' twice
            Title\\na,A\\n1,2 => {columns: ['a']} => 2 => 'a' twice
            Title\\na;c\\n1;2 => {columns: ['a', 'b']} => 2 => lacks the column 'b'
            \\n => {columns: ['a']} => 1 => no row names
            a,b\\n1,"2\\n3,4\\n => {} => 2 => not closed
            a,b\\n1, "2\\n3,4\\n => {} => 2 => not closed
            a,b\\n1,2\\n"3"x,4 => {} => 3 => closing quote
            a|b\\n1|2 => {} => 1 => separator: '|'
            a;b\\nx;1.000,50\\ny;2\\nSumme:;1.002,50 => {} => 4 => {totals: 'skip'}
            a,b,c\\nx,y,1\\n,Subtotal,9\\nx,z,2 => {} => 3 => {totals: 'skip'}
            a,b\\n,crates\\nx,1 => {} => 2 => {units: 'skip'}
            a,b\\ns,°C\\n1,2 => {} => 2 => {units: 'skip'}
            ```\\na,b\\n1,2\\n```\\nEnjoy! => {columns: ['a']} => 4 => Markdown fence
            ```\\na,b\\n1,2,3\\n``` => {} => 3 => the row has 3 cells
            """)
    void throwsWithTheLine(String text, String options, int line, String message) {
        assertThat(output("try { csv('" + text + "').parse(" + options
                        + ") } catch e { print `${e.kind} ${e.code} ${e.message}` }"))
                .startsWith("csv " + line + " line " + line + ": ")
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            [{a: 1, b: null}, {c: 'x,"y', a: decimal('-1.50')}] => {} => a,b,c/1,,/-1.50,,"x,""y"/
            [{a: 1, b: 2}] => {columns: ['b'], bom: true} => \uFEFFb/2/
            [[1, '#'], ['#', 'a;b']] => {separator: ';'} => 1;#/#;"a;b"/
            [] => {columns: ['a', '=b']} => a,'=b/
            [['=1', '+1', '-A1', '@x', ' =1', -1, '-1.5', 'a;=1']] => {} => '=1,'+1,'-A1,'@x,' =1,-1,-1.5,"a;=1"/
            """)
    void formats(String rows, String options, String expected) {
        assertThat(output("print csv(" + rows + ").format(" + options + ").replace_all('\\r\\n', '/')"))
                .isEqualTo(expected);
    }

    @Test
    void mistakesInTheCallAreNamed() {
        assertThat(failure("csv('a').parse({seperator: ';'})")).contains("no option 'seperator'");
        assertThat(failure("csv('a').parse({separator: ''})")).contains("one character");
        assertThat(failure("csv([1]).format()")).contains("found Int at index 0");
        assertThat(failure("csv([]).parse()")).contains("found Array");
    }

    @Test
    void anotherCharsetIsReadOnlyWhenNamed() {
        String start = "b = bytes([128, 10, 233])\nf = fs('a.csv')\nf.write(b)\n";
        assertThat(
                        output(
                                start
                                        + "print [csv(f.read('windows-1252')).parse(), b.to_text('cp1252'), bytes([255, 254, 65, 0]).to_text('utf-16')]"))
                .isEqualTo("[[{\"€\":\"é\"}],\"€\\né\",\"A\"]");
        for (String call : List.of("f.read()", "b.to_text('utf-8')", "csv(b).parse()", "csv(b.to_text()).parse()")) {
            assertThat(failure(start + call)).contains("('windows-1252')");
        }
        assertThat(failure(start + "f.read('ansi')")).contains("no charset 'ansi'");
    }

    @Property(seed = "4", tries = 500)
    void whatIsWrittenIsReadBack(@ForAll long seed) {
        Random random = new Random(seed);
        BtArray rows = new BtArray();
        for (int i = random.nextInt(4); i >= 0; i--) {
            rows.add(BtArray.of("x" + noise(random, 6), "y" + noise(random, 6)));
        }
        CsvOptions options = new CsvOptions(
                ",;\t".charAt(random.nextInt(3)),
                null,
                false,
                false,
                CsvOptions.Treatment.THROW,
                CsvOptions.Treatment.THROW);
        assertThat(JsonWriter.compact(CsvTable.parse(CsvText.format(rows, options), options)))
                .isEqualTo(JsonWriter.compact(rows));
    }

    @Property(seed = "5", tries = 2000)
    void anyTextIsReadOrThrownWithItsLine(@ForAll long seed, @ForAll boolean hasColumns) {
        String text = noise(new Random(seed), 24);
        try {
            BtArray rows = CsvTable.parse(
                    text,
                    new CsvOptions(
                            null,
                            hasColumns ? List.of("a") : null,
                            true,
                            false,
                            CsvOptions.Treatment.THROW,
                            CsvOptions.Treatment.THROW));
            assertThat((long) rows.size()).isLessThanOrEqualTo(text.lines().count());
        } catch (Thrown refusal) {
            assertThat(refusal).hasMessageStartingWith("line ");
        }
    }

    private static String noise(Random random, int most) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(most), 0, 10).forEach(i -> text.append("aé ,;\t\"\"\r\n".charAt(i)));
        return text.toString();
    }
}
