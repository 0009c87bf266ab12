package dev.bt.it.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.lib.modbus.Modbus;
import dev.bt.internal.value.Bytes;
import dev.bt.it.harness.Manual;
import dev.bt.it.harness.NullModem;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The manual's worker, with the test as its meter. */
class ModbusRecipeTest {
    private static Site start(NullModem modem, String timeout) throws Exception {
        String recipe = Manual.example("devices.md", "pub fn registers");
        assertThat(recipe).contains("timeout: 500");
        return Webapp.of(
                        "_meter.bt",
                        recipe.replace("/dev/ttyUSB0", modem.near().toString()).replace("timeout: 500", timeout))
                .file("page.bt", "try { print rpc(defworker('_meter.bt'), 'registers', 0, 1) } catch e { print e }")
                .setting("BT_IO_TIMEOUT_MS", 100_000)
                .start();
    }

    private static String withChecksum(String hex) {
        long crc = Modbus.of().crc16(new Bytes(HexFormat.of().parseHex(hex)));
        return hex + "%02x%02x".formatted(crc & 0xff, crc >> 8);
    }

    private static CompletableFuture<Reply> ask(Site site) {
        return site.client().request("GET", "/page.bt").sendAsync();
    }

    private static String answered(Site site, NullModem modem, String frame) throws Exception {
        CompletableFuture<Reply> reply = ask(site);
        assertThat(modem.receive(8)).isEqualTo("010300000001840a");
        modem.send(frame);
        return reply.join().body();
    }

    @Test
    void aLateReplyIsNeverTakenForTheNext() throws Exception {
        // The timeout is one that this meter keeps even on a busy machine.
        try (NullModem modem = new NullModem();
                Site site = start(modem, "timeout: 3000")) {
            assertThat(answered(site, modem, "")).contains("does not answer");
            CompletableFuture<Reply> next = ask(site);
            // The late reply comes when the next call has begun, so that dropping what has arrived is not enough.
            Thread.sleep(200);
            modem.send(withChecksum("0103020001"));
            modem.receive(8);
            modem.send(withChecksum("0103020002"));
            assertThat(next.join().body()).isEqualTo("[2]");
            assertThat(answered(site, modem, withChecksum("0103020003"))).isEqualTo("[3]");
        }
    }

    @Test
    void onlyAReplyToTheRequestCounts() throws Exception {
        try (NullModem modem = new NullModem();
                Site site = start(modem, "timeout: 100000")) {
            assertThat(answered(site, modem, withChecksum("018302"))).contains("refused with code 2");
            for (String wrong :
                    new String[] {withChecksum("0203020001"), withChecksum("0104020001"), "01030200010000"}) {
                assertThat(answered(site, modem, wrong)).contains("bad reply");
            }
            assertThat(answered(site, modem, withChecksum("0103020004"))).isEqualTo("[4]");
        }
    }
}
