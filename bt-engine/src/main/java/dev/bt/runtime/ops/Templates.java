package dev.bt.runtime.ops;

import dev.bt.runtime.Output;
import dev.bt.runtime.Run;
import dev.bt.runtime.TemplateText;

/** Printing and templates. */
public final class Templates {
    private Templates() {}

    public static void print(Object value, Run run) {
        run.output().print(value);
    }

    public static void begin(Run run) {
        run.output().beginTemplate();
    }

    public static void write(TemplateText text, Run run) {
        run.output().write(text);
    }

    public static void insert(Object value, Run run) {
        run.output().insert(value);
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
        Object text = run.output().templateValue();
        endAsPrinted(run);
        return text;
    }
}
