package dev.bt.runtime.ops;

import dev.bt.runtime.BtArray;
import dev.bt.runtime.GrowingText;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Run;
import dev.bt.runtime.Tag;
import dev.bt.runtime.Values;
import dev.bt.runtime.output.Markup;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.output.Pieces;
import dev.bt.runtime.output.Rendering;
import dev.bt.runtime.output.TemplateText;

/** Printing and templates. */
public final class Templates {
    private Templates() {}

    public static void print(Object value, Run run) {
        run.output().print(value);
    }

    public static void begin(Rendering rendering, Run run) {
        run.output().beginTemplate(rendering);
    }

    public static void beginAfter(Rendering rendering, Object preceding, Run run) {
        run.output().beginTemplateAfter(rendering, preceding);
    }

    public static void write(TemplateText text, Run run) {
        run.output().write(text);
    }

    public static void insert(Object ref, long bits, Run run) {
        run.output().insert(ref, bits);
    }

    public static void insertBefore(Object ref, long bits, TemplateText text, Run run) {
        Output output = run.output();
        output.insert(ref, bits);
        output.write(text);
    }

    /**
     * Inserts the value that a template begins with and gives {@code empty}, or gives a long text back for
     * {@link #endAfterHead} to extend in place. That makes <code>s = `${s}...`</code> in a loop linear.
     */
    public static Object insertHead(Object ref, long bits, Run run) {
        if (run.output().skipHead(ref)) {
            return ref;
        }
        run.output().insert(ref, bits);
        return Nil.EMPTY;
    }

    public static Object endAfterHead(Object head, Run run) {
        Object rest = endAsValue(run);
        if (head == Nil.EMPTY) {
            return rest;
        }
        return head instanceof Markup start
                ? Markup.extended(start, (Markup) rest)
                : GrowingText.concat(head, rest.toString());
    }

    public static long size(Run run) {
        return run.output().size();
    }

    /** {@code +} in an expression that goes straight to the output. */
    public static Object add(Object a, long x, Object b, long y, Run run) {
        return Values.isString(a) || Values.isString(b)
                ? Pieces.concat(Tag.box(a, x), Tag.box(b, y))
                : Arithmetic.add(a, x, b, y, run);
    }

    public static boolean joinsPieces(Object receiver, Run run) {
        return receiver instanceof BtArray && run.output().isEscaping();
    }

    public static Object join(BtArray elements, Object separator) {
        return Pieces.join(elements, separator);
    }

    /** An ordinary value for one that was made for the output. */
    public static Object whole(Object ref, long bits, Run run) {
        run.bits = bits;
        return ref instanceof Pieces || ref instanceof TemplateText ? ref.toString() : ref;
    }

    public static long mark(Run run) {
        return run.output().mark();
    }

    public static void rewind(long mark, Run run) {
        run.output().rewind(mark);
    }

    /** Ends a template whose text is only a value. */
    public static Object endAsValue(Run run) {
        Output output = run.output();
        Object text = output.templateValue();
        output.dropTemplates(output.openTemplates() - 1);
        return text;
    }

    /** Ends a template whose text is only printed. */
    public static void endAsPrinted(Run run) {
        run.output().printTemplate();
    }

    /** Ends a template whose text is printed and is a value too. */
    public static Object endAsBoth(Run run) {
        return run.output().printTemplateAndGive();
    }
}
