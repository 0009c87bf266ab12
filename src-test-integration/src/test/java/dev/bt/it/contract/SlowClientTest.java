package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Figures;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SlowClientTest {
    private static final Figures FIGURES = new Figures("/slow");
    private static final int LARGE = 24 << 20;

    private static Webapp webapp(int transferMillis) {
        return Webapp.of("size.bt", "web.body.len()")
                .file("large.bt", "print 'x'.repeat(int(web.get.n))")
                .file("ok.bt", "'ok'")
                .contextPath("/slow")
                .setting("BT_IO_BLOCKING_WORKERS", 1)
                .setting("BT_WEB_TRANSFER_TIMEOUT_MS", transferMillis);
    }

    /** Spilled bodies have no name on some systems, but their descriptors do. */
    static long openSpills() {
        File[] descriptors = Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0]);
        return Arrays.stream(descriptors).filter(SlowClientTest::isSpill).count();
    }

    private static boolean isSpill(File descriptor) {
        try {
            return Files.readSymbolicLink(descriptor.toPath()).toString().contains(".spill");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void silentClientsAreDroppedAndLeaveNothingBehind(Container container) throws IOException {
        try (Site site = webapp(1500).start(container);
                RawConnection sender = site.connect();
                RawConnection reader = site.connect()) {
            sender.request("POST", "/slow/size.bt", "Content-Length: 900000").send(new byte[400_000]);
            assertThat(sender.readReply().status()).isEqualTo(408);

            reader.request("GET", "/slow/large.bt?n=" + LARGE);
            assertThat(reader.readHead().header("Content-Length")).isEqualTo("" + LARGE);
            Await.until("the spill to be released", () -> openSpills() == 0);
            FIGURES.await("BufferedBytes", 0);
            assertThat(site.get("/ok.bt").body()).isEqualTo("ok");
        }
    }

    @Test
    void stalledClientsHoldNeitherAWorkerNorAContainerThread() {
        Webapp oneThread = webapp(600_000).tomcat(context -> {
            QueueTest.connector(context).setProperty("maxThreads", "1");
            QueueTest.connector(context).setProperty("minSpareThreads", "1");
        });
        try (Site site = oneThread.start();
                RawConnection sender = site.connect();
                RawConnection reader = site.connect()) {
            sender.request("POST", "/slow/size.bt", "Content-Length: 10").send("12345");
            FIGURES.await("BufferedBytes", 5);
            assertThat(reader.request("GET", "/slow/large.bt?n=" + LARGE)
                            .readHead()
                            .status())
                    .isEqualTo(200);
            assertThat(site.get("/ok.bt").body()).isEqualTo("ok");
            assertThat(sender.send("67890").readReply().body()).isEqualTo("10");
            FIGURES.await("BufferedBytes", 0);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void transfersMayTakeLongerThanTheDeadline(Container container) throws Exception {
        try (Site site = webapp(600_000)
                        .file("file.bin", new byte[LARGE])
                        .file("file.bt", "send_file('file.bin')")
                        .setting("BT_IO_TIMEOUT_MS", 2000)
                        .start(container);
                RawConnection sender = site.connect();
                RawConnection reader = site.connect()) {
            Await.until(
                    "the scripts to be compiled",
                    () -> site.get("/size.bt").status() == 200
                            && site.client().request("HEAD", "/file.bt").send().status() == 200);
            sender.request("POST", "/slow/size.bt", "Transfer-Encoding: chunked")
                    .send("2\r\nab\r\n");
            assertThat(reader.request("GET", "/slow/file.bt").readHead().status())
                    .isEqualTo(200);
            // Past the deadline, its backstop and the container's next look at that.
            Thread.sleep(4200);
            assertThat(sender.send("1\r\nc\r\n0\r\n\r\n").readReply().body()).isEqualTo("3");
            assertThat(reader.input().readNBytes(LARGE).length).isEqualTo(LARGE);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void bodiesOfEverySizeArriveWholeAndVanishedClientsFreeTheirs(Container container) {
        try (Site site =
                webapp(600_000).file("echo.bt", "web.send(web.body_bytes)").start(container)) {
            for (int size : new int[] {1, 8191, 8192, 65_537, 262_145, 5_000_000}) {
                byte[] body = new byte[size];
                new Random(size).nextBytes(body);
                assertThat(Arrays.mismatch(
                                site.client()
                                        .request("PUT", "/echo.bt")
                                        .body(body)
                                        .send()
                                        .bytes(),
                                body))
                        .isEqualTo(-1);
            }
            try (RawConnection sender = site.connect()) {
                FIGURES.await("BufferedBytes", 0);
                sender.request("POST", "/slow/size.bt", "Content-Length: 10").send("12345");
                FIGURES.await("BufferedBytes", 5);
                sender.reset();
            }
            try (RawConnection reader = site.connect()) {
                reader.request("GET", "/slow/large.bt?n=" + LARGE).readHead();
                reader.reset();
            }
            FIGURES.await("BufferedBytes", 0);
            Await.until("the spill to be released", () -> openSpills() == 0);
        }
    }
}
