package dev.bt.internal.value;

/** A String value in another form than {@code java.lang.String}. {@link #toString} gives the plain form. */
public abstract class Text implements CharSequence {
    @Override
    public abstract String toString();

    /** The length in code points. */
    public int codePointCount() {
        String text = toString();
        return text.codePointCount(0, text.length());
    }

    @Override
    public int length() {
        return toString().length();
    }

    @Override
    public char charAt(int index) {
        return toString().charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return toString().substring(start, end);
    }
}
