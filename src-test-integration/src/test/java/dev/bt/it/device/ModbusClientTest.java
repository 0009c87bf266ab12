package dev.bt.it.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.ChildProcess;
import dev.bt.it.harness.Manual;
import dev.bt.it.harness.NullModem;
import dev.bt.it.harness.Pymodbus;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client against a device that we did not write. */
class ModbusClientTest {
    private static final String EVERY_FUNCTION = """
            println [m.read_coils(0, 4), m.read_discrete_inputs(2, 10).len(), m.read_input_registers(5, 2)]
            m.write_single_coil(0, '0')
            m.write_multiple_coils(1, [true, 1, false])
            m.write_single_register(0, -2, {as: 'int16'})
            println [m.read_coils(0, 4), m.read_holding_registers(0), m.read_holding_registers(0, 1, {as: 'int16'})]
            m.write_multiple_registers(10, [19.99, -1.5], {as: 'float32'})
            m.write_multiple_registers(14, [4000000000], {as: 'uint32', word_order: 'little'})
            println [m.read_holding_registers(10, 2, {as: 'float32'}), m.read_holding_registers(12, 4)]
            println m.read_holding_registers(14, 1, {as: 'int32', word_order: 'little'})
            try { m.read_holding_registers(199, 2) } catch e { print [e.kind, e.code] }
            """;
    private static final String RESULTS = """
            [[true,false,false,true],10,[1005,1006]]
            [[false,true,true,false],[65534],[-2]]
            [[19.99,-1.5],[49088,0,10240,61035]]
            [-294967296]
            ["modbus",2]""";

    @TempDir
    Path folder;

    private static Site site(String place) {
        String open = "m = modbus.open({" + place + ", unit_id: 17, timeout: 20000})\n";
        return Webapp.of("all.bt", open + EVERY_FUNCTION)
                .file(
                        "read.bt",
                        open + "try { print m.read_input_registers(web.get.at)[0] } catch e { print 'failed' }")
                .file("write.bt", open + "m.write_single_register(50, 7); print m.read_holding_registers(50)[0]")
                .start();
    }

    private static void assertTwentyPagesTakeTurns(Site site) {
        List<CompletableFuture<Reply>> replies = IntStream.range(0, 20)
                .mapToObj(
                        at -> site.client().request("GET", "/read.bt?at=" + at).sendAsync())
                .toList();
        for (int at = 0; at < replies.size(); at++) {
            assertThat(replies.get(at).join().body()).isEqualTo("" + (1000 + at));
        }
    }

    @Test
    void itWorksOverTcpAndOutlivesARestartOfTheDevice() {
        int port = Ports.free();
        try (Site site = site("host: '127.0.0.1', tcp_port: " + port)) {
            try (ChildProcess ignored = Pymodbus.start(port)) {
                assertThat(site.get("/all.bt").body()).isEqualTo(RESULTS);
                assertTwentyPagesTakeTurns(site);
            }
            try (ChildProcess ignored = Pymodbus.start(port)) {
                assertThat(site.get("/write.bt").body()).isEqualTo("7");
            }
            assertThat(site.get("/read.bt?at=1").body()).isEqualTo("failed");
        }
    }

    @Test
    void itWorksOnASerialLineAndOutlivesAReplug() throws IOException {
        Path link = folder.resolve("meter");
        try (Site site = site("port: '" + link + "', baud_rate: 115200")) {
            for (String page : List.of("/all.bt", "/write.bt")) {
                try (NullModem modem = new NullModem();
                        ChildProcess ignored = Pymodbus.start(modem.far())) {
                    Files.createSymbolicLink(link, modem.near());
                    assertThat(site.get(page).body()).isEqualTo(page.equals("/all.bt") ? RESULTS : "7");
                    assertTwentyPagesTakeTurns(site);
                    Files.delete(link);
                }
            }
            assertThat(site.get("/read.bt?at=1").body()).isEqualTo("failed");
        }
    }

    @Test
    void theManualsExampleRunsAndUndeployReleasesThePort() throws IOException {
        try (NullModem modem = new NullModem();
                ChildProcess ignored = Pymodbus.start(modem.far())) {
            String example = Manual.example("devices.md", "modbus.open")
                    .replace("'/dev/ttyUSB0'", "'" + modem.near() + "', timeout: 20000");
            for (int deployment = 0; deployment < 2; deployment++) {
                try (Site site = Webapp.of("page.bt", example + "\nprint [volts.len(), meter.read_coils(3)]")
                        .start()) {
                    assertThat(site.get("/page.bt").body()).isEqualTo("[2,[false]]");
                }
            }
        }
    }
}
