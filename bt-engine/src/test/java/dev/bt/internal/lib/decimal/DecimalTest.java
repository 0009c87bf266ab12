package dev.bt.internal.lib.decimal;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalTest {
    private static final String START = "d = decimal('2.50')\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [decimal(' 1.50 '), decimal(7), decimal(0.1), decimal('1e3'), decimal(decimal('2.0'))] | ["1.50","7","0.1","1000","2.0"]
            [decimal(''), decimal('1,5'), decimal('NaN'), decimal(float('inf')), decimal(true), decimal([]), decimal(null)] | [null,null,null,null,null,null,null]
            [decimal('0.1') + decimal('0.2') == 0.3, d == '2.5', d === decimal('2.5'), d === 2.5, d == null, d == 'x'] | [true,true,true,false,false,false]
            [d < float('inf'), d < float('nan'), d >= float('nan'), d > true, '10' > d, decimal('9007199254740993') > 9007199254740992] | [true,false,false,true,true,true]
            [d + '!', '!' + d, d + true, 1 / decimal(3), d ** 2, 2 ** decimal(-2), d & 3] | ["2.50!","!2.50","3.50","0.3333333333333333333333333333333333","6.2500","0.25",2]
            [decimal('1e-6'), decimal('1e-7'), decimal('0e-6'), decimal('-0e-7'), decimal('1e1'), decimal('-0.05')] | ["0.000001","0.0000001","0.000000","0.0000000","10","-0.05"]
            ((1 + decimal('0.05') / 12) ** 360).round(6) | 4.467744
            [bool(decimal('0.00')), bool(d), int(-d), float(d), number(d), int(decimal('1e30'))] | [false,true,-2,2.5,2.5,9223372036854775807]
            ['half_up', 'half_even', 'up', 'down', 'floor', 'ceiling'].map(m -> (-d).round(0, m)) | ["-3","-2","-3","-2","-3","-2"]
            [d.round(), d.round(4), decimal(1250).round(-2), [].sum().round(2), (2.5).round(0, 'half_even')] | ["3","2.5000","1300",0,2]
            [d.to_fixed(), d.to_fixed(3), decimal('-0.001').to_fixed(2), decimal('12345678901234567890.125').format_number(2)] | ["3","2.500","0.00","12,345,678,901,234,567,890.13"]
            [[0.1, 0.2, d, null, '0.10'].sum(), [3, d, 2.6].min(), [d, 1].max(), [decimal(10), 9, d].sort()] | ["2.90","2.50","2.50",["2.50",9,"10"]]
            [[d, decimal('2.5'), 2.5].unique(), [decimal(10), '9', d].sort_by(x -> x), [decimal(3), d].sort((a, b) -> a - b)] | [["2.50",2.5],["2.50","9","10"],["2.50","3"]]
            [Math.floor(d), Math.ceil(d), Math.round(d), Math.trunc(-d), Math.round(d, 1), Math.abs(-d)] | ["2","3","3","-2","2.5","2.50"]
            [Math.min(d, 3), Math.max(1.5, d), Math.max(1, 2, d), Math.clamp(9, 0, d), Math.sign(-d), Math.sqrt(d * d)] | ["2.50","2.50","2.50","2.50",-1,2.5]
            [d.compare(3), (3).compare(d), d.compare('2.5'), match d { 2 => 'no', 2.5 => 'yes' }] | [-1,1,0,"yes"]
            """)
    void gives(String expression, String expected) {
        assertThat(output(START + "r = " + expression + "\nprint r")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            d / 0 | division by zero
            1 % (d - d) | division by zero
            d * '2' | '*' needs a number, found String
            d + null | '+' needs a number, found Null
            d * float('nan') | needs a finite number
            d < 'x' | a String that is not a number
            d.round(2, 'even') | no mode 'even'
            d ** 0.5 | whole exponent
            d ** 999999999 | 1000 digits
            d.round(9223372036854775807) | 1000 digits
            decimal('1e1000') | 1000 digits
            decimal('1e-99999999999') | 1000 digits
            decimal('9'.repeat(5000000)) | 1000 digits
            for i in 100 { d *= d } | 1000 digits
            [d, 'x'].sum() | at index 1
            """)
    void fails(String source, String message) {
        assertThat(failure(START + source)).contains(message);
    }

    @Test
    void aThousandDigitsFit() {
        assertThat(output("print (decimal('9'.repeat(1000)) - 1).len()")).isEqualTo("1000");
    }

    @Test
    void aTemplateEscapesItAsText() {
        String source = START
                + "print html`<p style=\"width: ${d}em\"><a href=\"?p=${d}\">${d}</a><script>x = 1-${-d}</script>`";
        assertThat(output(source))
                .isEqualTo("<p style=\"width: 2.50em\"><a href=\"?p=2.50\">2.50</a><script>x = 1-\"-2.50\"</script>");
    }

    @Test
    void tasksWorkersAndTopicsKeepIt() {
        Scripts script = Scripts.script(START + """
                println task(fn() { {total: d * 2} }).await().total + 1
                println rpc(defworker('w.bt'), 'twice', [d]) + 1
                prices = subscribe('prices')
                publish('prices', {price: d})
                print prices.next().price + 1
                """).file("w.bt", "pub fn twice(all) { all[0] * 2 }");
        assertThat(script.output()).isEqualTo("6.00\n6.00\n3.50");
    }
}
