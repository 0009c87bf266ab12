package dev.bt.internal.value;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Numbers keys in the order of their insertion. Keys that spell an Int are kept as numbers, so that {@code memo[n]}
 * makes no string, and while they count up by one there is no hash table at all.
 */
final class KeyTable {
    private static final int ABSENT = -1;
    private static final int FIRST_CAPACITY = 8;

    private static final Object NUMBER = new Object();
    private static final Object[] NO_KEYS = {};
    private static final long[] NO_NUMBERS = {};
    private static final int[] NO_SLOTS = {};
    private static final long NOT_A_NUMBER = Long.MIN_VALUE;

    /** A longer chain means keys that were chosen to collide, or an unlucky pattern. */
    private static final int LONGEST_CHAIN = 24;

    /** For each slot: its String, {@link #NUMBER}, or null once it is removed. */
    private @Nullable Object[] keys = NO_KEYS;

    private long[] numbers = NO_NUMBERS;
    private int[] hashes = NO_SLOTS;

    /** Chains hold slot + 1, so that zero ends them. */
    private int[] next = NO_SLOTS;

    private int[] buckets = NO_SLOTS;
    private int end;
    private int removed;
    private long seed;

    /** Whether each key is {@link #firstNumber} plus its slot, and the arrays are not made yet. */
    private boolean counting = true;

    private long firstNumber;

    KeyTable() {}

    /** A copy with room for more keys. */
    KeyTable(KeyTable original, int more) {
        end = original.end;
        firstNumber = original.firstNumber;
        if (!original.counting) {
            counting = false;
            seed = original.seed;
            keys = original.keys;
            hashes = original.hashes;
            numbers = original.numbers.length == 0 ? NO_NUMBERS : original.numbers.clone();
            resize(end + Math.max(1, more));
        }
    }

    int size() {
        return end - removed;
    }

    /** The number of slots, removed ones included. */
    int end() {
        return end;
    }

    boolean isRemoved(int slot) {
        return !counting && keys[slot] == null;
    }

    String keyAt(int slot) {
        if (counting) {
            return Values.digits(firstNumber + slot);
        }
        return keys[slot] instanceof String name ? name : Values.digits(numbers[slot]);
    }

    int find(String key) {
        long number = numberOf(key);
        if (number != NOT_A_NUMBER) {
            return find(number);
        }
        return counting ? ABSENT : findName(key);
    }

    private int findName(String key) {
        int hash = hash(key);
        for (int slot = first(hash); slot != ABSENT; slot = next[slot] - 1) {
            if (hashes[slot] == hash && key.equals(keys[slot])) {
                return slot;
            }
        }
        return ABSENT;
    }

    int find(long key) {
        if (counting) {
            long slot = key - firstNumber;
            return slot >= 0 && slot < end ? (int) slot : ABSENT;
        }
        if (key == NOT_A_NUMBER) {
            return find(Long.toString(key));
        }
        for (int slot = first(hash(key)); slot != ABSENT; slot = next[slot] - 1) {
            if (keys[slot] == NUMBER && numbers[slot] == key) {
                return slot;
            }
        }
        return ABSENT;
    }

    /** Gives a slot to a key that is not here yet. */
    int add(String key) {
        long number = numberOf(key);
        if (number != NOT_A_NUMBER) {
            return add(number);
        }
        stopCounting();
        return append(key, hash(key));
    }

    int add(long key) {
        if (key == NOT_A_NUMBER) {
            return add(Long.toString(key));
        }
        if (counting && (end == 0 || key == firstNumber + end)) {
            firstNumber = key - end;
            return end++;
        }
        stopCounting();
        if (end >= numbers.length) {
            numbers = Arrays.copyOf(numbers, Math.max(keys.length, end * 2));
        }
        numbers[end] = key;
        return append(NUMBER, hash(key));
    }

    private void stopCounting() {
        if (counting) {
            int count = end;
            counting = false;
            end = 0;
            resize(Math.max(FIRST_CAPACITY, count * 2));
            for (int slot = 0; slot < count; slot++) {
                add(firstNumber + slot);
            }
        }
    }

    void remove(int slot) {
        stopCounting();
        int bucket = hashes[slot] & (buckets.length - 1);
        int before = buckets[bucket] - 1;
        if (before == slot) {
            buckets[bucket] = next[slot];
        } else {
            while (next[before] - 1 != slot) {
                before = next[before] - 1;
            }
            next[before] = next[slot];
        }
        keys[slot] = null;
        removed++;
    }

    /** Renumbers the keys so that no removed slot is left. */
    void compact() {
        int kept = 0;
        for (int slot = 0; slot < end; slot++) {
            if (keys[slot] == NUMBER) {
                numbers[kept] = numbers[slot];
            }
            if (keys[slot] != null) {
                keys[kept] = keys[slot];
                hashes[kept++] = hashes[slot];
            }
        }
        Arrays.fill(keys, kept, end, null);
        end = kept;
        removed = 0;
        if (isTooRoomy(keys.length, kept)) {
            resize(Math.max(FIRST_CAPACITY, kept * 2));
        } else {
            Arrays.fill(buckets, 0);
            linkAll();
        }
    }

    /** Whether to give memory back. Otherwise keys that come and go are handled without allocating. */
    static boolean isTooRoomy(int capacity, int size) {
        return capacity > 8L * (size + FIRST_CAPACITY);
    }

    /** Whether enough keys were removed to pay for a {@link #compact}. */
    boolean hasManyGaps() {
        return removed > size() + FIRST_CAPACITY;
    }

    private int append(Object key, int hash) {
        if (end == keys.length) {
            resize(end * 2);
        }
        int slot = end++;
        keys[slot] = key;
        hashes[slot] = hash;
        link(slot);
        if (seed == 0 && next[slot] != 0 && chainLength(slot) > LONGEST_CHAIN) {
            reseed();
        }
        return slot;
    }

    private void resize(int capacity) {
        keys = Arrays.copyOf(keys, capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        next = new int[capacity];
        buckets = new int[bucketsFor(capacity)];
        linkAll();
    }

    private void linkAll() {
        for (int slot = 0; slot < end; slot++) {
            if (keys[slot] != null) {
                link(slot);
            }
        }
    }

    private void reseed() {
        seed = ThreadLocalRandom.current().nextLong() | 1;
        for (int slot = 0; slot < end; slot++) {
            if (keys[slot] != null) {
                hashes[slot] = keys[slot] instanceof String name ? hash(name) : hash(numbers[slot]);
            }
        }
        resize(keys.length);
    }

    private void link(int slot) {
        int bucket = hashes[slot] & (buckets.length - 1);
        next[slot] = buckets[bucket];
        buckets[bucket] = slot + 1;
    }

    private int first(int hash) {
        return buckets[hash & (buckets.length - 1)] - 1;
    }

    private int chainLength(int from) {
        int length = 0;
        for (int slot = from; slot != ABSENT; slot = next[slot] - 1) {
            length++;
        }
        return length;
    }

    private int hash(String key) {
        if (seed == 0) {
            int hash = key.hashCode();
            return hash ^ (hash >>> 16);
        }
        long hash = seed;
        for (int i = 0; i < key.length(); i++) {
            hash = scramble(hash + key.charAt(i));
        }
        return (int) hash;
    }

    private int hash(long key) {
        return seed == 0 ? (int) (key ^ (key >>> 16) ^ (key >>> 32)) : (int) scramble(scramble(key + seed));
    }

    private long scramble(long bits) {
        long product = bits * seed;
        return product ^ (product >>> 32);
    }

    private static int bucketsFor(int capacity) {
        return Integer.highestOneBit(capacity * 4 - 1);
    }

    /** The Int whose text is exactly {@code key}, or {@link #NOT_A_NUMBER}. */
    private static long numberOf(String key) {
        return key.isEmpty() || key.charAt(0) > '9' ? NOT_A_NUMBER : parse(key);
    }

    private static long parse(String key) {
        int first = key.charAt(0) == '-' ? 1 : 0;
        int digits = key.length() - first;
        if (digits == 0 || digits > 19 || (key.charAt(first) == '0' && key.length() > 1)) {
            return NOT_A_NUMBER;
        }
        long number = 0;
        for (int i = first; i < key.length(); i++) {
            int digit = key.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return NOT_A_NUMBER;
            }
            number = number * 10 + digit;
        }
        // Nineteen digits stay below 2^64, so an overflow always shows in the sign.
        return number < 0 ? NOT_A_NUMBER : first == 1 ? -number : number;
    }
}
