package dev.bt.internal.host.call;

import dev.bt.internal.host.argument.ArgumentType;
import dev.bt.internal.host.argument.Mismatch;
import dev.bt.spi.value.Fault;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of one name, among which a call chooses by the number of its arguments and then by their types. */
record Overloads(String name, List<Overload> all) {
    /** An overload with its Java arguments. */
    @SuppressWarnings("ArrayRecordComponent")
    record Choice(Overload overload, @Nullable Object[] arguments) {}

    /** The handle on pairs for calls with that many arguments, or null if their types have a say. */
    @Nullable
    MethodHandle soleHandle(int count) {
        List<Overload> taking = taking(count);
        return taking.size() == 1 && !taking.get(0).isVariable() ? taking.get(0).onPairs() : null;
    }

    private List<Overload> taking(int count) {
        List<Overload> taking = new ArrayList<>(all.size());
        for (Overload overload : all) {
            if (overload.takes(count)) {
                taking.add(overload);
            }
        }
        return taking;
    }

    Choice choose(Object[] args) {
        List<Overload> candidates = taking(args.length);
        if (candidates.size() == 1) {
            return new Choice(candidates.get(0), candidates.get(0).convert(args));
        }
        candidates.removeIf(overload -> !overload.fitsKinds(args));
        while (!candidates.isEmpty()) {
            List<Overload> best = unbeaten(candidates, args);
            List<Choice> fitting = new ArrayList<>(1);
            for (Overload overload : best) {
                try {
                    fitting.add(new Choice(overload, overload.convert(args)));
                } catch (Mismatch ruledOut) {
                    candidates.remove(overload);
                }
            }
            if (fitting.size() == best.size()) {
                if (best.size() > 1) {
                    throw new Fault(callOf(args) + " is ambiguous: it fits " + listed(best));
                }
                return fitting.get(0);
            }
        }
        throw new Fault(callOf(args) + " fits none of " + listed(all));
    }

    private static List<Overload> unbeaten(List<Overload> candidates, Object[] args) {
        List<Overload> best = new ArrayList<>(1);
        for (Overload overload : candidates) {
            boolean isBeaten = false;
            for (Overload other : candidates) {
                isBeaten |= other != overload && beats(other, overload, args);
            }
            if (!isBeaten) {
                best.add(overload);
            }
        }
        return best.isEmpty() ? List.copyOf(candidates) : best;
    }

    private static boolean beats(Overload rival, Overload held, Object[] args) {
        if (rival.gathers(args) != held.gathers(args)) {
            return held.gathers(args);
        }
        return suitsAsWellAs(rival, held, args) && !suitsAsWellAs(held, rival, args);
    }

    private static boolean suitsAsWellAs(Overload one, Overload other, Object[] args) {
        for (int i = 0; i < args.length; i++) {
            if (!one.typeAt(i, args).suitsAsWellAs(other.typeAt(i, args), args[i])) {
                return false;
            }
        }
        return true;
    }

    private String callOf(Object[] args) {
        return Stream.of(args).map(ArgumentType::describe).collect(Collectors.joining(", ", name + "(", ")"));
    }

    private static String listed(List<Overload> overloads) {
        return overloads.stream().map(Overload::toString).collect(Collectors.joining(" and "));
    }
}
