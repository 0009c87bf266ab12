package dev.bt.internal.lib.modbus;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModbusTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            function: 5, address: 1, value: '0' | 0500010000
            function: 5, address: 1, value: 'false' | 0500010000
            function: 5, address: 1, value: 0.0 | 0500010000
            function: 5, address: 1, value: 1.0 | 050001ff00
            function: 5, address: 1, value: 'true' | 050001ff00
            function: 15, address: 0, values: ['0', '1', 'false', true, 0] | 0f00000005010a
            function: 6, address: 0.29 * 100, value: 0.29 * 100 | 06001d001d
            function: 16, address: '2', quantity: 2, values: [0.57 * 100, true] | 10000200020400390001
            function: 65, data: [0.29 * 100] | 411d
            """)
    void aRequestSaysWhatWasMeant(String fields, String pdu) {
        assertThat(output("print modbus.tcp_request({" + fields + "}).to_hex().slice(14)"))
                .isEqualTo(pdu);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            function: 5, address: 1, value: 'off' | for a coil
            function: 5, address: 1, value: 2 | for a coil
            function: 5, address: 1, value: [0] | for a coil
            function: 15, address: 1, values: [1, null] | for a coil
            function: 5, address: 1 | needs the field 'value'
            function: 6, address: 1, value: null | needs the field 'value'
            function: 6, value: 1 | needs the field 'address'
            function: 16, address: empty, values: [1] | needs the field 'address'
            function: 6, adress: 40, value: 7 | no option 'adress'
            pdu: [3], unit: 2 | no option 'unit'
            function: 3, unit_id: empty | 'unit_id' must be
            function: 3, address: null | 'address' must be
            function: 6, address: 1, value: 21.5 | round it first
            function: 6, address: 1, value: 1, values: [1, 2] | not both
            function: 16, address: 1, values: [1, empty] | 'values' must be
            function: 16, address: 1, quantity: 3, values: [1] | 'quantity' differs
            function: 16, address: 65535, values: [1, 2] | pass the last one
            pdu: [6, 0.5] | a byte must be
            pdu: 'x'.repeat(254) | at most 253
            function: 65, data: 'x'.repeat(253) | at most 253
            """)
    void aDoubtfulRequestIsAFault(String fields, String message) {
        for (String method : new String[] {"rtu_request", "tcp_request"}) {
            String diagnostic = failure("try { modbus." + method + "({" + fields + "}) } catch e { }");
            assertThat(diagnostic.lines().findFirst().orElseThrow()).contains(message);
        }
    }

    @Test
    void theLargestFrameIsBuilt() {
        assertThat(output("print modbus.rtu_request({function: 65, data: 'x'.repeat(252)}).len()"))
                .isEqualTo("256");
    }

    @Test
    void everyNumberOfHundredthsIsWrittenExactly() {
        assertThat(output("""
                wrong = []
                for n in 0..65535 {
                    frame = modbus.rtu_request({function: 6, address: 0, value: n / 100.0 * 100})
                    if frame[4] * 256 + frame[5] != n { wrong.push(n) }
                }
                print wrong""")).isEqualTo("[]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parse_rtu([1, 3])",
                "parse_tcp(bytes())",
                "parse_tcp([0, 1, 0, 0, 0, 1, 1, 3])",
                "parse_tcp([0, 1, 0, 0, 0, 9, 1, 3])"
            })
    void aBadFrameCanBeCaught(String call) {
        assertThat(output("try { modbus." + call + " } catch e { print [e.kind, e.keys()] }"))
                .isEqualTo("[\"modbus\",[\"kind\",\"message\",\"code\"]]");
    }
}
