package dev.bt.servlet.internal.pool;

import dev.bt.runtime.Cancelled;
import dev.bt.runtime.CodeMap;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Diagnostic;
import dev.bt.servlet.internal.answer.Incident;
import java.util.List;

/** A request's passed deadline, as the answer and the log tell of it under one id. */
public final class Expiry {
    private final String id = Incident.newId();
    private final Job job;
    private final Deadline deadline;

    Expiry(Job job, Deadline deadline) {
        this.job = job;
        this.deadline = deadline;
    }

    /** Quick enough for the timer's thread. */
    public Incident withoutPlace() {
        return incident("", List.of());
    }

    /** With the place where the script stopped or, if it has not yet, where it is. */
    public Incident withPlace() {
        if (!job.hasStarted()) {
            return incident(" (the request was still waiting for a worker)", List.of());
        }
        // In this order, since a script may stop between the two.
        List<CodeMap.Frame> running = job.frames();
        Cancelled stop = deadline.firstStop();
        return incident("", stop == null ? running : CodeMap.frames(stop.getStackTrace()));
    }

    private Incident incident(String detail, List<CodeMap.Frame> frames) {
        return new Incident(id, new Diagnostic(deadline.expiryMessage() + detail, frames, true, false));
    }
}
