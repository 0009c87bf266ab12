package dev.bt.internal.value;

/** An instance of a class. It holds all its members, methods too, and knows nothing of the class. */
public final class Instance extends Fields {
    /** An instance whose slots the caller fills next. */
    public Instance(Shape shape) {
        super(shape, shape.size());
    }

    private Instance(Instance original) {
        super(original, 0);
    }

    public boolean isPrivateAt(int position) {
        return shape.isPrivate(position);
    }

    /** A shallow copy. */
    public Instance copy() {
        return new Instance(this);
    }
}
