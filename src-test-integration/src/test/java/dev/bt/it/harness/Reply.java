package dev.bt.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.util.List;

/** A whole HTTP response. Header names match in any letter case. */
public final class Reply {
    private final int status;
    private final HttpHeaders headers;
    private final byte[] bytes;

    Reply(int status, HttpHeaders headers, byte[] bytes) {
        this.status = status;
        this.headers = headers;
        this.bytes = bytes;
    }

    public int status() {
        return status;
    }

    /** The first value, or {@code ""} if there is none. */
    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    public List<String> headers(String name) {
        return headers.allValues(name);
    }

    public byte[] bytes() {
        return bytes;
    }

    public String body() {
        return new String(bytes, UTF_8);
    }

    /** The body, less the line that gives a failure's id. */
    public String message() {
        return body().replaceFirst("\nError id: \\w{12}\n$", "");
    }

    @Override
    public String toString() {
        return status + " " + headers.map() + "\n" + body();
    }
}
