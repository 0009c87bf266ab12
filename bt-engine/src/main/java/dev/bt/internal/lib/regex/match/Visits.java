package dev.bt.internal.lib.regex.match;

import dev.bt.spi.value.Limits;

/** The positions at which matching has been in each state: a hash table of bits, 64 positions to an entry. */
final class Visits {
    private static final int BLOCK_SHIFT = 6;

    /** Enough for the blocks of any String. A key is a state above a block. */
    private static final int BLOCK_BITS = Integer.SIZE - 1 - BLOCK_SHIFT;

    static final long MOST_STATES = 1L << (Long.SIZE - BLOCK_BITS);

    private static final int FEWEST_ENTRIES = 16;
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    /** Pairs of a key and its bits, of which a free pair has none. */
    private long[] table = new long[2 * FEWEST_ENTRIES];

    private int used;

    /**
     * Notes a visit, and tells whether it is the first.
     *
     * @param earliest no position before this will be visited again
     */
    boolean add(long state, int at, int earliest) {
        long key = state << BLOCK_BITS | at >>> BLOCK_SHIFT;
        int index = indexOf(key);
        long bits = table[index + 1];
        table[index] = key;
        table[index + 1] = bits | 1L << at;
        if (bits == 0 && ++used > table.length / 4) {
            rebuild(earliest >>> BLOCK_SHIFT);
        }
        return (bits & 1L << at) == 0;
    }

    private int indexOf(long key) {
        int mask = table.length - 2;
        int index = (int) ((key * SPREAD) >>> Long.numberOfLeadingZeros(mask)) & mask;
        while (table[index + 1] != 0 && table[index] != key) {
            index = (index + 2) & mask;
        }
        return index;
    }

    /** Drops what lies behind the search, and makes room for at least half as much again as is left. */
    private void rebuild(int firstBlock) {
        long[] old = table;
        used = 0;
        for (int i = 0; i < old.length; i += 2) {
            if (old[i + 1] != 0 && (old[i] & ((1L << BLOCK_BITS) - 1)) >= firstBlock) {
                used++;
            } else {
                old[i + 1] = 0;
            }
        }
        int length = 4 * Math.max(FEWEST_ENTRIES, Integer.highestOneBit(3 * used));
        Limits.checkBytes((long) length * Long.BYTES);
        table = new long[length];
        for (int i = 0; i < old.length; i += 2) {
            if (old[i + 1] != 0) {
                System.arraycopy(old, i, table, indexOf(old[i]), 2);
            }
        }
    }
}
