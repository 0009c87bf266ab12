package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.answer.Events;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.LastingConnections;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.ScriptRuntime;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpUpgradeHandler;
import jakarta.servlet.http.WebConnection;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An event stream on a connection that the server has handed over after the headers. The request has ended, and its
 * buffers, which are nine tenths of the cost, serve other visitors. The body ends when the connection does.
 */
public final class BareEventStream implements HttpUpgradeHandler {
    private final Feed feed;

    /** Takes over the events, and the place of the connection that has sent the headers. */
    BareEventStream(ExchangeServices services, Events events, LastingConnections.Connection sender) {
        feed = new Feed(services, events);
        // The server never calls init if the client has left meanwhile.
        services.transfers().start(feed.silence);
        try {
            services.traffic().lasting().replace(sender, feed);
        } catch (Refusal stopping) {
            feed.hangUp();
        }
    }

    @Override
    public void init(WebConnection connection) {
        try {
            ServletInputStream in = connection.getInputStream();
            in.setReadListener(new DepartureWatch(in, feed));
            connection.getOutputStream().setWriteListener(feed);
        } catch (IOException e) {
            feed.hangUp();
        }
        feed.start(connection);
    }

    @Override
    public void destroy() {
        feed.hangUp();
    }

    /** Only the thread that writes events touches its fields. Every other thread posts to that one. */
    private static final class Feed implements WriteListener, LastingConnections.Connection {
        final ExpiryQueue.Entry silence = new ExpiryQueue.Entry(this::hangUp);

        private final ExchangeServices services;
        private final Events events;
        private final AtomicBoolean wakePending = new AtomicBoolean();
        private @Nullable WebConnection connection;
        private @Nullable EventWriter writer;
        private boolean isOver;

        Feed(ExchangeServices services, Events events) {
            this.services = services;
            this.events = events;
        }

        void start(WebConnection handedOver) {
            post(() -> {
                connection = handedOver;
                if (isOver) {
                    end();
                    return;
                }
                writer = new EventWriter(services, events, silence, this::onWritePossible);
                takeTurn();
            });
        }

        @Override
        public void onWritePossible() {
            if (wakePending.compareAndSet(false, true)) {
                post(this::takeTurn);
            }
        }

        private void takeTurn() throws IOException {
            wakePending.set(false);
            if (isOver || connection == null || writer == null) {
                return;
            }
            ServletOutputStream out = connection.getOutputStream();
            Progress progress = Progress.WROTE;
            for (int i = 0; i < Progress.WRITES_PER_TURN && progress == Progress.WROTE; i++) {
                progress = out.isReady() ? writer.writeNext(out) : Progress.WAITS;
            }
            if (progress == Progress.DONE) {
                end();
            } else if (progress == Progress.WROTE) {
                onWritePossible();
            }
        }

        @Override
        public void onError(Throwable cause) {
            hangUp();
        }

        @Override
        public void hangUp() {
            post(this::end);
        }

        private void end() {
            isOver = true;
            services.transfers().stop(silence);
            if (writer != null) {
                writer.stop();
            }
            services.traffic().lasting().remove(this);
            events.close();
            try {
                if (connection != null) {
                    connection.close();
                }
            } catch (Exception e) {
                ScriptRuntime.log().log(Level.DEBUG, "An event stream's connection did not close cleanly", e);
            }
            connection = null;
        }

        private void post(Step step) {
            try {
                services.eventWriter().execute(() -> {
                    try {
                        step.take();
                    } catch (IOException | RuntimeException e) {
                        AsyncExchange.logCutShort(e);
                        end();
                    }
                });
            } catch (RejectedExecutionException undeployed) {
                // Every stream has been ended, and the server closes what connections are left.
            }
        }
    }

    /** Discards what the client sends, to learn at once that it has left. */
    private record DepartureWatch(ServletInputStream in, Feed feed) implements ReadListener {
        @Override
        public void onDataAvailable() throws IOException {
            byte[] ignored = new byte[1024];
            while (in.isReady()) {
                if (in.read(ignored) < 0) {
                    return;
                }
            }
        }

        @Override
        public void onAllDataRead() {
            feed.hangUp();
        }

        @Override
        public void onError(Throwable cause) {
            feed.hangUp();
        }
    }

    private interface Step {
        void take() throws IOException;
    }
}
