package dev.bt.spi;

/** A {@linkplain ScriptRuntime#provide service} of an engine that shares its heap with a host. */
public interface Headroom {
    String USED_UP = "The script was stopped because memory is nearly used up";

    /** Whether scripts may take more memory. Their own threads ask, now and then, and may be held up. */
    boolean isLeft();
}
