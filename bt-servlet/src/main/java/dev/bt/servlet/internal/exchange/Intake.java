package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.request.Spool;
import dev.bt.servlet.internal.script.SiteContext;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Finds a request's body: on the wire or, if the host's code was there first, in the container. */
final class Intake {
    private static final int CHUNK_BYTES = 8192;

    private final SiteContext siteContext;
    private final HttpServletRequest request;
    private final Snapshot snapshot;

    Intake(SiteContext siteContext, HttpServletRequest request, Snapshot snapshot) {
        this.siteContext = siteContext;
        this.request = request;
        this.snapshot = snapshot;
    }

    /** The body's stream, or null if the host's code has read it already, so that what is left cannot block. */
    @Nullable
    ServletInputStream arriving() throws IOException {
        ServletRequest inner = request;
        while (inner instanceof ServletRequestWrapper wrapper) {
            inner = wrapper.getRequest();
        }
        ServletInputStream wire = streamOf(inner);
        return wire == null || wire.isFinished() ? null : streamOf(request);
    }

    /** Null if the host's code has taken the reader. */
    private static @Nullable ServletInputStream streamOf(ServletRequest request) throws IOException {
        try {
            return request.getInputStream();
        } catch (IllegalStateException readerTaken) {
            return null;
        }
    }

    /** How much to read at a time. */
    int chunkBytes() {
        long length = request.getContentLengthLong();
        return (int) (length > 0 ? Math.min(length, CHUNK_BYTES) : CHUNK_BYTES);
    }

    Spool newSpool() {
        return new Spool(siteContext.buffers(), siteContext.settings(), request.getContentLengthLong());
    }

    Body bodyOf(Spool spool) {
        return Body.of(spool, request, snapshot, siteContext.buffers(), siteContext.settings());
    }

    /** Reads the body on the calling thread. */
    Body read() throws IOException {
        if (!Exchange.ownsStreams(request)) {
            try {
                return keptByContainer();
            } catch (Refusal hostsBusiness) {
                // A fragment or an error page must render whatever the host makes of the body.
                return Body.NONE;
            }
        }
        InputStream in = streamOf(request);
        if (in == null) {
            return keptByContainer();
        }
        Spool spool = newSpool();
        try {
            byte[] chunk = new byte[chunkBytes()];
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                spool.append(chunk, count);
            }
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
        return bodyOf(spool);
    }

    private Body keptByContainer() {
        return Body.keptByContainer(request, snapshot, siteContext.buffers(), siteContext.settings());
    }
}
