package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Spool;
import dev.bt.spi.ScriptRuntime;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeoutException;

/** Takes in a request's body as it arrives, and then submits the script. */
final class BodyReader implements ReadListener, AsyncExchange.Phase {
    private final AsyncExchange exchange;
    private final Intake intake;
    private final ServletInputStream in;
    private final Spool spool;
    private final int chunkBytes;
    private final ExpiryQueue.Entry silence = new ExpiryQueue.Entry(this::timeOut);
    private boolean isHandedOn;

    BodyReader(AsyncExchange exchange, Intake intake, ServletInputStream in) {
        this.exchange = exchange;
        this.intake = intake;
        this.in = in;
        this.spool = intake.newSpool();
        this.chunkBytes = intake.chunkBytes();
    }

    void start() {
        exchange.services.transfers().start(silence);
        in.setReadListener(this);
    }

    @Override
    public void onDataAvailable() throws IOException {
        // Not kept between calls, so that a stalled client holds no buffer.
        byte[] chunk = new byte[chunkBytes];
        try {
            boolean more = true;
            while (more) {
                more = readNext(chunk);
            }
        } catch (Refusal refusal) {
            refuse(refusal);
        }
        // Undertow announces the end only to a reader that goes on asking.
        if (hasReadAll()) {
            onAllDataRead();
        }
    }

    private boolean hasReadAll() {
        synchronized (exchange) {
            return exchange.isIn(this) && in.isFinished();
        }
    }

    private boolean readNext(byte[] chunk) throws IOException {
        synchronized (exchange) {
            int count = exchange.isIn(this) && !in.isFinished() && in.isReady() ? in.read(chunk) : -1;
            if (count > 0) {
                spool.append(chunk, count);
                exchange.services.transfers().start(silence);
                exchange.services.traffic().arriving.heardFrom(this);
            }
            return count >= 0;
        }
    }

    @Override
    public void onAllDataRead() {
        try {
            Body body;
            synchronized (exchange) {
                if (!exchange.isIn(this)) {
                    return;
                }
                isHandedOn = true;
                exchange.stopReceiving();
                body = intake.bodyOf(spool);
            }
            exchange.submit(body);
        } catch (Refusal refusal) {
            exchange.refuseBody(refusal, exchange::answer);
        }
    }

    @Override
    public void onError(Throwable cause) {
        if (cause instanceof SocketTimeoutException
                || cause instanceof TimeoutException
                || cause.getCause() instanceof TimeoutException) {
            timeOut();
        } else {
            ScriptRuntime.log().log(Level.DEBUG, "A request's body could not be read", cause);
            refuse(Refusal.malformed("Web request body is incomplete"));
        }
    }

    private void timeOut() {
        refuse(
                exchange.services.pool().isClosed()
                        ? Refusal.stopping()
                        : new Refusal(408, "Web request body did not arrive in time"));
    }

    void refuse(Refusal refusal) {
        if (!exchange.stopReceiving()) {
            return;
        }
        exchange.refuseBody(refusal, answer -> {
            answer.add(new Header("Connection", "close"));
            exchange.answer(answer);
        });
    }

    @Override
    public void release() {
        exchange.services.transfers().stop(silence);
        exchange.services.traffic().arriving.remove(this);
        if (!isHandedOn) {
            spool.close();
        }
    }
}
