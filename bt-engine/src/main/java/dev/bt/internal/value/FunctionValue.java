package dev.bt.internal.value;

/** A function as other values see it. Only a run can call one. */
public abstract class FunctionValue {
    /** What {@code string()} gives. */
    public abstract String text();
}
