package dev.bt.cli.serve;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.catalina.connector.Response;
import org.jspecify.annotations.Nullable;

/** A response that gets an ending if it turns out to be a whole HTML page of a known length. */
final class ExtendedPage extends HttpServletResponseWrapper {
    private final Response response;
    private final Supplier<String> endings;
    private @Nullable ServletOutputStream stream;

    ExtendedPage(Response response, Supplier<String> endings) {
        super(response.getResponse());
        this.response = response;
        this.endings = endings;
    }

    @Override
    public synchronized ServletOutputStream getOutputStream() throws IOException {
        if (stream == null) {
            stream = new ExtendingStream(super.getOutputStream());
        }
        return stream;
    }

    private boolean isPage() {
        return Objects.toString(getContentType(), "").startsWith("text/html")
                && !isCommitted()
                && Stream.of("Content-Encoding", "Content-Disposition", "Content-Range")
                        .noneMatch(this::containsHeader);
    }

    private final class ExtendingStream extends ServletOutputStream {
        private final ServletOutputStream out;
        private boolean hasBegun;
        private byte[] ending = {};

        /** The bytes of the page that are still to come; zero if there is nothing to add. */
        private long remaining;

        ExtendingStream(ServletOutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!hasBegun) {
                begin();
            }
            if (remaining > 0 && length == remaining) {
                // A stream that does not block takes one write at a time.
                out.write(ByteBuffer.allocate(length + ending.length)
                        .put(bytes, offset, length)
                        .put(ending)
                        .array());
            } else {
                out.write(bytes, offset, length);
            }
            remaining -= length;
        }

        private void begin() {
            hasBegun = true;
            long length = response.getCoyoteResponse().getContentLengthLong();
            if (length > 0 && isPage()) {
                remaining = length;
                ending = endings.get().getBytes(StandardCharsets.UTF_8);
                setContentLengthLong(length + ending.length);
            }
        }

        @Override
        public boolean isReady() {
            return out.isReady();
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            out.setWriteListener(listener);
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
