package dev.bt.spi;

import dev.bt.spi.value.Fault;
import java.util.ArrayList;
import java.util.List;

/**
 * What a run has begun but not made lasting, such as the writes of an open transaction. A script that ends like that
 * must not report success, so whoever reports how it ended calls {@link #settle} first.
 */
public final class UnsavedWork {
    private final List<Item> items = new ArrayList<>();
    private long noted;

    /** One piece of work. Its owner ends it with {@link #dismiss} or {@link #lose}. */
    public final class Item {
        private final long number = noted++;
        private final Fault failure;
        private final Runnable abandon;
        private boolean isLost;

        private Item(Fault failure, Runnable abandon) {
            this.failure = failure;
            this.abandon = abandon;
        }

        public Fault failure() {
            return failure;
        }

        /** It was saved, or the script knows that it was not. */
        public void dismiss() {
            items.remove(this);
        }

        /** It was undone without the script's knowledge, which the owner logs. */
        public void lose() {
            if (!isLost) {
                // One is enough to fail the run, and a worker must not collect them for ever.
                items.removeIf(item -> item.isLost);
                isLost = true;
            }
        }
    }

    private UnsavedWork() {}

    /**
     * Records work that would be lost if the run ended now.
     *
     * @param failure how the run fails if the work is lost
     * @param abandon undoes the work, and has its item {@linkplain Item#lose lost}
     */
    public static Item note(ScriptRun run, Fault failure, Runnable abandon) {
        UnsavedWork work = run.resources().local(UnsavedWork.class, ignored -> new UnsavedWork());
        Item item = work.new Item(failure, abandon);
        work.items.add(item);
        return item;
    }

    /** The start of one job of a run that does many. */
    public static long mark(ScriptRun run) {
        UnsavedWork work = run.resources().startedLocal(UnsavedWork.class);
        return work == null ? 0 : work.noted;
    }

    /** Abandons all unsaved work. If there was any, a success becomes a failure. */
    public static Outcome settle(ScriptRun run, Outcome outcome) {
        return settle(run, 0, outcome);
    }

    /** As {@link #settle(Run, Outcome)}, for the work that began after a {@link #mark}. */
    public static Outcome settle(ScriptRun run, long mark, Outcome outcome) {
        UnsavedWork work = run.resources().startedLocal(UnsavedWork.class);
        if (work == null) {
            return outcome;
        }
        Outcome settled = outcome;
        for (Item item : List.copyOf(work.items)) {
            if (item.number >= mark) {
                if (!item.isLost) {
                    item.abandon.run();
                }
                item.dismiss();
                settled = settled instanceof Outcome.Failed ? settled : new Outcome.Failed(item.failure);
            }
        }
        return settled;
    }
}
