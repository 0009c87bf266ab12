package dev.bt.spi.value;

/** An Array. */
public interface ScriptArray {
    int size();

    /** The element at a position in {@code 0..size-1}. */
    Object get(int index);

    ScriptArray add(Object value);

    Object[] toArray();
}
