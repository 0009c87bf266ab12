package dev.bt.internal.lib.mysql;

import dev.bt.internal.lib.mysql.OpenTransaction.Status;
import dev.bt.internal.value.BtObject;

/** How many transactions began, and how they ended. */
final class TransactionCounters {
    private long active;
    private long started;
    private long committed;
    private long rolledBack;
    private long closed;
    private long failed;

    synchronized void began() {
        started++;
        active++;
    }

    synchronized void failedToBegin() {
        failed++;
    }

    synchronized void ended(Status outcome) {
        active--;
        committed += outcome == Status.COMMITTED ? 1 : 0;
        rolledBack += outcome == Status.ROLLED_BACK || outcome == Status.CLOSED ? 1 : 0;
        closed += outcome == Status.CLOSED ? 1 : 0;
        failed += outcome == Status.FAILED ? 1 : 0;
    }

    synchronized BtObject addTo(BtObject stats) {
        return stats.put("transactions_active", active)
                .put("transactions_started", started)
                .put("transactions_committed", committed)
                .put("transactions_rolled_back", rolledBack)
                .put("transactions_closed", closed)
                .put("transactions_failed", failed);
    }
}
