package dev.bt.servlet.internal.script;

import dev.bt.spi.Deadline;
import jakarta.servlet.http.HttpServletRequest;
import java.util.function.Function;

/** The way from a running script to the few things that only the container's request can tell. */
public interface LiveRequest {
    /** Has another thread ask the request while it is still ours, and waits until the deadline at most. */
    <T> T ask(Function<HttpServletRequest, T> question, Deadline deadline);
}
