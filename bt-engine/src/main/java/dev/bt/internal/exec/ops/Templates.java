package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.REFERENCE;
import static dev.bt.internal.linkage.Operand.TRUTH;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.sql.SqlFragment;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.render.BooleanAttribute;
import dev.bt.internal.render.Markup;
import dev.bt.internal.render.Output;
import dev.bt.internal.render.Pieces;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.render.TemplateText;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import java.util.List;

/** Printing and templates. */
public final class Templates {
    private Templates() {}

    @Performs(op = Op.PRINT, takes = BOXED)
    public static void print(Object value, Run run) {
        run.output().print(value);
    }

    @Performs(op = Op.BEGIN_TEMPLATE, takes = BOXED)
    public static void begin(Rendering rendering, Run run) {
        run.output().beginTemplate(rendering);
    }

    @Performs(
            op = Op.BEGIN_TEMPLATE_AFTER,
            takes = {BOXED, BOXED})
    public static void beginAfter(Rendering rendering, Object preceding, Run run) {
        run.output().beginTemplateAfter(rendering, preceding);
    }

    @Performs(
            op = Op.NEW_SQL,
            takes = {BOXED, BOXED})
    public static SqlFragment sql(List<String> texts, BtArray values) {
        return SqlFragment.of(texts, values.toArray());
    }

    @Performs(op = Op.WRITE_TEXT, takes = BOXED)
    public static void write(TemplateText text, Run run) {
        run.output().write(text);
    }

    @Performs(op = Op.INSERT, takes = PAIR)
    public static void insert(Object ref, long bits, Run run) {
        run.output().insert(ref, bits);
    }

    @Performs(
            op = Op.INSERT_BEFORE,
            takes = {PAIR, BOXED})
    public static void insertBefore(Object ref, long bits, TemplateText text, Run run) {
        Output output = run.output();
        output.insert(ref, bits);
        output.write(text);
    }

    /**
     * Inserts the value that a template begins with and gives {@code empty}, or gives a long text back for
     * {@link #endAfterHead} to extend in place. That makes <code>s = `${s}...`</code> in a loop linear.
     */
    @Performs(op = Op.INSERT_HEAD, takes = PAIR)
    public static Object insertHead(Object ref, long bits, Run run) {
        if (run.output().skipHead(ref)) {
            return ref;
        }
        run.output().insert(ref, bits);
        return Nil.EMPTY;
    }

    @Performs(op = Op.END_AFTER_HEAD, takes = REFERENCE, gives = Gives.STRING)
    public static Object endAfterHead(Object head, Run run) {
        Object rest = endAsValue(run);
        if (head == Nil.EMPTY) {
            return rest;
        }
        return head instanceof Markup start
                ? Markup.extended(start, (Markup) rest)
                : GrowingText.concat(head, rest.toString());
    }

    @Performs(op = Op.OUTPUT_SIZE)
    public static long size(Run run) {
        return run.output().size();
    }

    /** {@code +} in an expression that goes straight to the output. */
    @Performs(
            op = Op.ADD_PIECES,
            takes = {PAIR, PAIR},
            gives = Gives.PAIR)
    public static Object add(Object a, long x, Object b, long y, Run run) {
        return Values.isString(a) || Values.isString(b)
                ? Pieces.concat(Tag.box(a, x), Tag.box(b, y))
                : Arithmetic.add(a, x, b, y, run);
    }

    @Performs(op = Op.JOINS_PIECES, takes = BOXED)
    public static boolean joinsPieces(Object receiver, Run run) {
        return receiver instanceof BtArray && run.output().isEscaping();
    }

    @Performs(
            op = Op.JOIN_PIECES,
            takes = {BOXED, BOXED},
            gives = Gives.STRING)
    public static Object join(BtArray elements, Object separator) {
        return Pieces.join(elements, separator);
    }

    /** An ordinary value for one that was made for the output. */
    @Performs(op = Op.WHOLE_VALUE, takes = PAIR, gives = Gives.PAIR)
    public static Object whole(Object ref, long bits, Run run) {
        run.bits = bits;
        return ref instanceof Pieces || ref instanceof TemplateText ? ref.toString() : ref;
    }

    @Performs(op = Op.MARK_OUTPUT)
    public static long mark(Run run) {
        return run.output().mark();
    }

    @Performs(op = Op.REWIND_OUTPUT, takes = KNOWN_INT)
    public static void rewind(long mark, Run run) {
        run.output().rewind(mark);
    }

    @Performs(op = Op.DROP_TEMPLATE)
    public static void drop(Run run) {
        run.output().dropTemplates(run.output().openTemplates() - 1);
    }

    /** Ends a template whose text is only a value. */
    @Performs(op = Op.END_AS_VALUE, gives = Gives.STRING)
    public static Object endAsValue(Run run) {
        return run.output().takeTemplate();
    }

    /** Ends a template whose text is only printed. */
    @Performs(op = Op.END_AS_PRINTED)
    public static void endAsPrinted(Run run) {
        run.output().printTemplate();
    }

    /** Ends a template whose text is printed and is a value too. */
    @Performs(op = Op.END_AS_BOTH, gives = Gives.STRING)
    public static Object endAsBoth(Run run) {
        return run.output().printTemplateAndGive();
    }

    /** Begins a template file, unless {@code render} has. */
    @Performs(op = Op.BEGIN_FILE, takes = BOXED)
    public static void beginFile(Rendering rendering, Context file, int depth) {
        if (!file.isComponent) {
            begin(rendering, file.run);
        }
    }

    @Performs(op = Op.END_FILE, gives = Gives.STRING)
    public static Object endFile(Context file, int depth) {
        return file.isComponent ? "" : endAsBoth(file.run);
    }

    @Performs(op = Op.BEGIN_BOOLEAN_ATTRIBUTE, takes = BOXED)
    public static boolean beginAttribute(BooleanAttribute attribute, Run run) {
        return attribute.begin(run.output());
    }

    @Performs(
            op = Op.END_BOOLEAN_ATTRIBUTE,
            takes = {BOXED, TRUTH, PAIR})
    public static void endAttribute(BooleanAttribute attribute, boolean isAttribute, Object ref, long bits, Run run) {
        attribute.end(isAttribute, ref, bits, run.output());
    }
}
