package dev.bt.servlet.internal.pool;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.spi.Deadline;

/** What a job does on its worker. */
public interface Work {
    /** The request, for the log and the list of running scripts. */
    String describe();

    /** Requests with equal keys have one share of the pool between them. */
    default Object page() {
        return describe();
    }

    /** Whether that key may stand for all the pages of a site. */
    default boolean isWholeSite() {
        return false;
    }

    Answer run(Deadline deadline);

    /** The answer at the deadline. It is asked for on any thread, while the work may still run. */
    default Answer expired(Expiry expiry) {
        return expiry.withoutPlace().plainAnswer();
    }

    /** Frees what the request holds. It is called once, whether or not the work ran. */
    void release();
}
