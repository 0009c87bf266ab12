package dev.bt.internal.lib.mysql;

import dev.bt.internal.exec.Run;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A transaction and the connection that it holds. Closing it rolls back whatever is still open. */
final class OpenTransaction implements AutoCloseable {
    enum Status {
        ACTIVE,
        COMMITTED,
        ROLLED_BACK,
        CLOSED,
        FAILED;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Run run;
    private final MysqlService service;
    private final Link link;
    private Status status = Status.ACTIVE;

    private OpenTransaction(Run run, MysqlService service, Link link) {
        this.run = run;
        this.service = service;
        this.link = link;
    }

    static OpenTransaction begin(Run run, String url) {
        MysqlService service = MysqlService.of(run.platform());
        Link link;
        try {
            link = service.call(run, call -> service.onNewLink(url, call, null, Link::begin));
        } catch (RuntimeException e) {
            service.transactions().failedToBegin();
            throw e;
        }
        OpenTransaction open = new OpenTransaction(run, service, link);
        service.transactions().began();
        run.resources().hold(open);
        return open;
    }

    Status status() {
        return status;
    }

    <T> T perform(@Nullable Sql sql, Link.Work<T> work) {
        if (status == Status.FAILED) {
            throw Thrown.outside(MysqlService.KIND, "the transaction has failed, and cannot go on", null);
        }
        if (status != Status.ACTIVE) {
            throw new Fault("the transaction is over; its status is " + status.word());
        }
        try {
            return service.call(run, call -> link.use(call, sql, work));
        } finally {
            // Going on would commit the later statements without the earlier ones.
            if (!link.isInTransaction()) {
                finish(Status.FAILED);
            }
        }
    }

    void end(Status outcome) {
        try {
            perform(null, used -> used.end(outcome == Status.COMMITTED));
        } catch (Thrown failure) {
            finish(Status.FAILED);
            throw failure;
        }
        link.ended();
        finish(outcome);
    }

    void commitUnlessEnded() {
        if (status == Status.ACTIVE || status == Status.FAILED) {
            end(Status.COMMITTED);
        }
    }

    private void finish(Status outcome) {
        if (status == Status.ACTIVE) {
            status = outcome;
            run.resources().release(this);
            link.close();
            service.transactions().ended(outcome);
        }
    }

    @Override
    public void close() {
        finish(Status.ROLLED_BACK);
    }
}
