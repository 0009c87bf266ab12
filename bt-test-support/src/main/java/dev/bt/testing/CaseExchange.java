package dev.bt.testing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request of a web case and what its response must be.
 *
 * @param headers each must be among the response's headers, with a value that holds the given one
 * @param body the exact body, or null if it is not checked
 * @param contains what the body must hold
 * @param lacks what the body must not hold
 */
public record CaseExchange(
        Request request,
        int status,
        List<Header> headers,
        @Nullable String body,
        List<String> contains,
        List<String> lacks) {

    /** A header line. */
    public record Header(String name, String value) {}

    /**
     * What to send.
     *
     * @param target the path and query, relative to the case's folder
     * @param body ready to send, or empty for none
     */
    public record Request(String method, String target, List<Header> headers, String body) {}
}
