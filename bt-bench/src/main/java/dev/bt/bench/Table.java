package dev.bt.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A Markdown table, printed row by row as the figures arrive. */
public final class Table {
    private final int width;

    public Table(String title, String method, List<String> headings) {
        width = headings.size();
        System.out.printf("%n## %s%n%n%s%n%n", title, method);
        row(headings);
        row(Collections.nCopies(width, "---"));
    }

    public void row(String... cells) {
        row(List.of(cells));
    }

    /** Missing cells at the end are left blank. */
    public void row(List<String> cells) {
        List<String> all = new ArrayList<>(cells);
        all.addAll(Collections.nCopies(width - cells.size(), ""));
        System.out.println("| " + String.join(" | ", all) + " |");
    }

    public static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }

    public static String ratio(double value) {
        return number(value) + "x";
    }

    public static String atLeast(double ratio, double target) {
        return judged(ratio, "at least", target, ratio >= target);
    }

    public static String atMost(double ratio, double target) {
        return judged(ratio, "at most", target, ratio <= target);
    }

    public static String under(double value, int target) {
        return number(value) + " (under " + target + verdict(value < target);
    }

    private static String verdict(boolean met) {
        return met ? ": met)" : ": **missed**)";
    }

    private static String judged(double ratio, String bound, double target, boolean met) {
        return ratio(ratio) + " (" + bound + " " + target + verdict(met);
    }
}
