package dev.bt.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Container;
import dev.bt.it.harness.Figures;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Answers that end before their last byte. The connection must end with them, and the container must learn of it. */
class CutShortTest {
    private static final Figures FIGURES = new Figures("/cut");
    private static final int IN_MEMORY = 4_000_000;
    private static final int LARGE = 24 << 20;
    private static final AtomicInteger ENDED = new AtomicInteger();

    /** Counts the requests whose end the host is told of. Tomcat tells nobody when it must recycle one by force. */
    public static final class Counting implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            context.addListener(new ServletRequestListener() {
                @Override
                public void requestDestroyed(ServletRequestEvent event) {
                    ENDED.incrementAndGet();
                }
            });
        }
    }

    /** Stands in for a client that is always ready. It drops all but the first write, and empties the file at 20 MiB. */
    public static final class Swallowing implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> unused, ServletContext context) {
            FilterRegistration.Dynamic filter = context.addFilter(
                    "swallowing",
                    (request, response, chain) ->
                            chain.doFilter(request, new HttpServletResponseWrapper((HttpServletResponse) response) {
                                @Override
                                public ServletOutputStream getOutputStream() throws IOException {
                                    return new Sink(super.getOutputStream(), Path.of(context.getRealPath("/file.bin")));
                                }
                            }));
            filter.setAsyncSupported(true);
            filter.addMappingForUrlPatterns(null, false, "/file.bt");
        }
    }

    private static final class Sink extends ServletOutputStream {
        private final ServletOutputStream wire;
        private final Path file;
        private long total;

        Sink(ServletOutputStream wire, Path file) {
            this.file = file;
            this.wire = wire;
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            if (total == 0) {
                wire.write(bytes, from, count);
            } else if (total > 20 << 20) {
                Files.write(file, new byte[0]);
            }
            total += count;
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public boolean isReady() {
            return wire.isReady();
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            wire.setWriteListener(listener);
        }
    }

    private static Webapp webapp(int transferMillis) {
        return Webapp.of("large.bt", "print 'x'.repeat(int(web.get.n))")
                .file("file.bt", "send_file('file.bin')")
                .file("ok.bt", "'ok'")
                .contextPath("/cut")
                .setting("BT_WEB_TRANSFER_TIMEOUT_MS", transferMillis);
    }

    /** The reader has asked for a second page, which would pass for the rest of the first on a kept connection. */
    private static void assertEndsEarly(RawConnection reader) throws IOException {
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        try {
            reader.input().transferTo(rest);
        } catch (SocketException reset) {
            // That ends it too.
        }
        assertThat(rest.size()).isLessThan(LARGE);
        assertThat(rest.toString(StandardCharsets.ISO_8859_1).indexOf("HTTP/1.1"))
                .isNegative();
    }

    @Test
    void aDroppedClientThatThenVanishesEndsItsRequestInGoodOrder() {
        try (Site site = webapp(1500)
                        .host(Counting.class)
                        .tomcat(context -> QueueTest.connector(context).setProperty("socket.txBufSize", "8192"))
                        .start();
                RawConnection reader = site.connect()) {
            reader.request("GET", "/cut/large.bt?n=" + IN_MEMORY).readHead();
            FIGURES.await("BufferedBytes", 0);
            reader.reset();
            Await.until("the request to end", () -> ENDED.get() == 1);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aDroppedClientThatReadsOnFindsItsConnectionClosed(Container container) throws IOException {
        try (Site site = webapp(1500).start(container);
                RawConnection reader = site.connect()) {
            reader.request("GET", "/cut/large.bt?n=" + LARGE).readHead();
            reader.request("GET", "/cut/ok.bt", "Connection: close");
            Await.until("the spill to be released", () -> SlowClientTest.openSpills() == 0);
            assertEndsEarly(reader);
        }
    }

    @ParameterizedTest
    @EnumSource(Container.class)
    void aFileThatShrinksOnItsWayClosesTheConnection(Container container) throws IOException {
        try (Site site = webapp(600_000).file("file.bin", new byte[LARGE]).start(container);
                RawConnection reader = site.connect()) {
            reader.request("GET", "/cut/file.bt").readHead();
            reader.request("GET", "/cut/ok.bt", "Connection: close");
            Files.write(site.root().resolve("file.bin"), new byte[0]);
            assertEndsEarly(reader);
        }
    }

    /** After many writes in a row the sender gives up its thread, and goes on outside any listener call. */
    @Test
    void aFileThatShrinksUnderAClientThatIsAlwaysReadyClosesTheConnection() throws IOException {
        try (Site site = webapp(600_000)
                        .file("file.bin", new byte[LARGE])
                        .host(Swallowing.class)
                        .start();
                RawConnection reader = site.connect()) {
            reader.request("GET", "/cut/file.bt").readHead();
            reader.request("GET", "/cut/ok.bt", "Connection: close");
            assertEndsEarly(reader);
        }
    }
}
