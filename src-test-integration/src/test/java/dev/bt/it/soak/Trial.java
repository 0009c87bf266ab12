package dev.bt.it.soak;

import dev.bt.it.harness.Checkout;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** How hard one scenario is run, and what it found. */
final class Trial {
    private final String name;
    private final boolean isFull;
    private final Duration duration;
    private final long seed;
    private final List<String> failures = new CopyOnWriteArrayList<>();

    /**
     * @param isFull whether counts are at full size and times are judged, which a busy build machine cannot bear
     * @param duration how long a scenario that has no count goes on
     */
    Trial(String name, boolean isFull, Duration duration, long seed) {
        this.name = name;
        this.isFull = isFull;
        this.duration = duration;
        this.seed = seed;
    }

    boolean isFull() {
        return isFull;
    }

    int size(int full, int brief) {
        return isFull ? full : brief;
    }

    Duration duration() {
        return duration;
    }

    long seed() {
        return seed;
    }

    void check(boolean holds, String finding) {
        if (!holds) {
            failures.add(finding);
        }
        print(holds ? "ok" : "FAIL", finding);
    }

    void checkTime(boolean holds, String finding) {
        if (isFull) {
            check(holds, finding);
        } else {
            print("", finding);
        }
    }

    /** Checks that a list of mishaps is empty, and shows the first few if not. */
    void checkNone(List<String> mishaps, String what) {
        StringBuilder finding = new StringBuilder(mishaps.size() + " " + what);
        mishaps.stream()
                .distinct()
                .limit(8)
                .forEach(mishap -> finding.append("\n       ").append(mishap));
        check(mishaps.isEmpty(), finding.toString());
    }

    /** Saves evidence, and gives its file. */
    Path keep(String text) {
        return Folders.write(
                Checkout.ROOT.resolve("target/soak/" + name + "-" + Integer.toHexString(text.hashCode())), text);
    }

    List<String> failures() {
        return failures;
    }

    private void print(String verdict, String finding) {
        System.out.printf("%-4s %s: %s%n", verdict, name, finding);
    }
}
