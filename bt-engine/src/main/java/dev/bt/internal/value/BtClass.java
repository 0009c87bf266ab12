package dev.bt.internal.value;

/** A class: a name, and the members that each instance starts with. */
public final class BtClass {
    private final String name;
    private final Instance members;

    public BtClass(String name, Instance members) {
        this.name = name;
        this.members = members;
    }

    public String name() {
        return name;
    }

    /** The initial members, which nobody may change. */
    public Instance members() {
        return members;
    }
}
