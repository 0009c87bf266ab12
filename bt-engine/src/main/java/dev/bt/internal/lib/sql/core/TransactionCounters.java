package dev.bt.internal.lib.sql.core;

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

    synchronized void ended(OpenTransaction.Status outcome) {
        active--;
        committed += outcome == OpenTransaction.Status.COMMITTED ? 1 : 0;
        rolledBack += outcome == OpenTransaction.Status.ROLLED_BACK || outcome == OpenTransaction.Status.CLOSED ? 1 : 0;
        closed += outcome == OpenTransaction.Status.CLOSED ? 1 : 0;
        failed += outcome == OpenTransaction.Status.FAILED ? 1 : 0;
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
