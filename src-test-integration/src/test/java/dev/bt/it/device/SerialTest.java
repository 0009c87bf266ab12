package dev.bt.it.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.NullModem;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerialTest {
    private static final int PATIENT = 100_000;

    private static String open(NullModem modem, int timeout) {
        return "port = device.open({port: '" + modem.near() + "', baud_rate: 115200, timeout: " + timeout + "})\n";
    }

    private static CompletableFuture<Reply> start(Site site) {
        return site.client().request("GET", "/page.bt").sendAsync();
    }

    @Test
    void aModbusRequestAndItsReplyMakeARoundTripFromAPage() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = Webapp.of("page.bt", open(modem, PATIENT) + """
                        port.write(modbus.rtu_request({unit_id: 17, function: 'read_holding_registers', address: 107, quantity: 3}))
                        frame = bytes()
                        while frame.len() < 11 { frame = frame.append(port.read_bytes()) }
                        reply = modbus.parse_rtu(frame)
                        print [reply.valid_crc, reply.registers]
                        """).start()) {
            // The second round also shows that the first request released the port.
            for (int round = 0; round < 2; round++) {
                CompletableFuture<Reply> reply = start(site);
                assertThat(modem.receive(8)).isEqualTo("1103006b00037687");
                modem.send("110306ae41");
                modem.send("5652434049ad");
                assertThat(reply.join().body()).isEqualTo("[true,[44609,22098,17216]]");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"port.read()", "port.write('x'.repeat(4000000))"})
    void aBlockedCallFreesItsWorkerAndPortAtTheDeadline(String call) throws Exception {
        // The port's own timeout is beyond the test's patience.
        try (NullModem modem = new NullModem();
                Site site = Webapp.of(
                                "page.bt", open(modem, 1_000_000) + "port.write('!')\ntry { " + call + " } catch e {}")
                        .file("next.bt", open(modem, 1) + "print 'free'")
                        .setting("BT_IO_BLOCKING_WORKERS", 1)
                        .setting("BT_IO_TIMEOUT_MS", 2000)
                        .start()) {
            Await.until("the driver has loaded", () -> site.get("/next.bt").status() == 200);
            CompletableFuture<Reply> blocked = start(site);
            assertThat(modem.receive(1)).isEqualTo("21");
            assertThat(blocked.join().status()).isEqualTo(500);
            assertThat(blocked.join().body()).contains("exceeds 2000 milliseconds");
            Await.until(
                    "the worker and the port are free",
                    () -> site.get("/next.bt").body().equals("free"));
        }
    }

    @Test
    void inputThatHasArrivedCanBeDiscarded() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = Webapp.of("page.bt", open(modem, PATIENT) + """
                        port.write('!')
                        dropped = 0
                        while dropped < 3 { dropped += port.discard_input(); sleep(1) }
                        port.write([0.29 * 100])
                        print [dropped, port.read()]
                        """).start()) {
            CompletableFuture<Reply> reply = start(site);
            assertThat(modem.receive(1)).isEqualTo("21");
            modem.send("010203");
            assertThat(modem.receive(1)).isEqualTo("1d");
            modem.send("41");
            assertThat(reply.join().body()).isEqualTo("[3,\"A\"]");
        }
    }

    @Test
    void whatIsWrittenJustBeforeClosingArrives() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = Webapp.of(
                                "page.bt",
                                "for 10 {\n" + open(modem, PATIENT) + "port.write([1, 255])\nport.close()\n}")
                        .start()) {
            CompletableFuture<Reply> reply = start(site);
            assertThat(modem.receive(20)).isEqualTo("01ff".repeat(10));
            assertThat(reply.join().status()).isEqualTo(200);
        }
    }

    @Test
    void aQuietReadGivesNothingAndAStalledWriteThrows() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = Webapp.of("page.bt", open(modem, 130) + """
                        println [port.read(), port.read_bytes().len(), device.list()[0].closed]
                        try { port.write('x'.repeat(4000000)) } catch e { println [e.kind, e.message.contains('timed out')] }
                        print [device.list()[0].closed, port.close()]
                        """).start()) {
            assertThat(site.get("/page.bt").body()).isEqualTo("[\"\",0,false]\n[\"device\",true]\n[true,true]");
        }
    }

    @Test
    void aMissingBusyOrUnpluggedPortCanBeCaught() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = Webapp.of("page.bt", """
                        try { device.open({port: '%s.missing'}) } catch e { println e.message }
                        %s
                        try { %s } catch e { println e.message }
                        port.write('!')
                        try { port.read() } catch e { print e.message }
                        """.formatted(modem.near(), open(modem, PATIENT), open(modem, 1)))
                        .start()) {
            CompletableFuture<Reply> reply = start(site);
            assertThat(modem.receive(1)).isEqualTo("21");
            modem.unplug();
            assertThat(reply.join().body()).containsSubsequence("does not exist", "in use", "unplugged");
        }
    }

    @Test
    void undeployClosesAPortThatAWorkerHolds() throws Exception {
        try (NullModem modem = new NullModem()) {
            for (int deployment = 0; deployment < 2; deployment++) {
                try (Site site = Webapp.of("page.bt", "print rpc(defworker('_line.bt'), 'ping')")
                        .file("_line.bt", open(modem, PATIENT) + "pub fn ping() { port.write('!') }")
                        .start()) {
                    assertThat(site.get("/page.bt").body()).isEqualTo("1");
                    assertThat(modem.receive(1)).isEqualTo("21");
                }
            }
        }
    }
}
