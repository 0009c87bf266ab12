package dev.bt.internal.lib.regex.match;

import dev.bt.spi.value.Limits;
import java.util.Arrays;

/** Gives one number to each combination of rounds that nested counted loops are found in. Outside them all it is 0. */
final class LoopCounts {
    private static final int OUTER = 0;
    private static final int DONE = 1;
    private static final int FIRST_INNER = 2;
    private static final int NEXT_ROUND = 3;
    private static final int FIELDS = 4;

    private int[] rounds = new int[8 * FIELDS];
    private int size = 1;

    /** The first round of a loop that is entered in this round. */
    int enter(int round) {
        return linked(round, FIRST_INNER, round, 0);
    }

    int advance(int round) {
        return linked(round, NEXT_ROUND, leave(round), done(round) + 1);
    }

    int leave(int round) {
        return rounds[round * FIELDS + OUTER];
    }

    /** How many rounds of the innermost loop came before this one. */
    int done(int round) {
        return rounds[round * FIELDS + DONE];
    }

    private int linked(int round, int link, int outer, int done) {
        if (rounds[round * FIELDS + link] == 0) {
            if (size * FIELDS == rounds.length) {
                Limits.checkBytes(2L * rounds.length * Integer.BYTES);
                rounds = Arrays.copyOf(rounds, 2 * rounds.length);
            }
            rounds[size * FIELDS + OUTER] = outer;
            rounds[size * FIELDS + DONE] = done;
            rounds[round * FIELDS + link] = size++;
        }
        return rounds[round * FIELDS + link];
    }
}
