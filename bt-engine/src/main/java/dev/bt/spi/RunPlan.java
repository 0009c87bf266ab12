package dev.bt.spi;

import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a run is made of.
 *
 * @param sink where each print goes at once, or null if the run holds its output
 * @param outputLimit the most bytes that it may hold
 * @param isRequest whether it answers a web request, and so obeys the policy for requests
 */
public record RunPlan(
        Project project, Deadline deadline, @Nullable OutputStream sink, long outputLimit, boolean isRequest) {
    /** A run that holds its output until it is asked for. */
    public static RunPlan buffered(Project project, Deadline deadline) {
        return new RunPlan(project, deadline, null, Long.MAX_VALUE, false);
    }

    /** A run with no deadline, which prints straight to {@code sink}. A slow sink needs a buffer. */
    public static RunPlan streaming(Project project, OutputStream sink) {
        return new RunPlan(project, Deadline.none(), sink, Long.MAX_VALUE, false);
    }

    /** A run whose output is the body of a response. */
    public static RunPlan request(Project project, Deadline deadline, long bodyLimit) {
        return new RunPlan(project, deadline, null, bodyLimit, true);
    }
}
