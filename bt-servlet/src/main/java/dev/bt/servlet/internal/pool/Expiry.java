package dev.bt.servlet.internal.pool;

import dev.bt.servlet.internal.answer.Incident;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.value.ScriptFrame;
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
        List<? extends ScriptFrame> running = job.frames();
        Cancelled stop = deadline.firstStop();
        return incident("", stop == null ? running : Embedding.diagnose(stop).frames());
    }

    private Incident incident(String detail, List<? extends ScriptFrame> frames) {
        return new Incident(id, new Diagnostic(deadline.expiryMessage() + detail, frames, true, false));
    }
}
