package dev.bt.internal.render.html;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Follows JavaScript. Where the text can be read in two ways, as a slash after a brace can, it follows both until they
 * meet or one proves invalid. A value has a place only where all readings agree.
 */
final class ScriptScanner {
    private static final int MOST_READINGS = 8;

    /** Empty once it has given up. */
    private final List<ScriptReading> readings = new ArrayList<>(List.of(new ScriptReading()));

    ScriptScanner copy() {
        ScriptScanner copy = new ScriptScanner();
        copy.readings.clear();
        readings.forEach(reading -> copy.readings.add(reading.copy()));
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(readings.size());
        readings.forEach(reading -> key.append(reading.describe()));
    }

    Place place() {
        Place place = readings.isEmpty() ? Place.UNSURE_SCRIPT : readings.get(0).place();
        return inAnyReading(reading -> reading.place() != place) ? Place.UNSURE_SCRIPT : place;
    }

    boolean inAnyReading(Predicate<ScriptReading> test) {
        for (ScriptReading reading : readings) {
            if (test.test(reading)) {
                return true;
            }
        }
        return false;
    }

    void giveUp() {
        readings.clear();
    }

    void step(char c) {
        for (int i = readings.size() - 1; i >= 0; i--) {
            ScriptReading other = readings.get(i).step(c);
            if (other != null) {
                readings.add(other);
            }
        }
        prune();
    }

    /** Takes text that the browser reads either as it stands or as one character beyond ASCII. */
    void stepTextOrLetter(String text) {
        ScriptScanner asLetter = copy();
        asLetter.step('é');
        text.chars().forEach(c -> step((char) c));
        if (readings.isEmpty() || asLetter.readings.isEmpty()) {
            giveUp();
        } else {
            readings.addAll(asLetter.readings);
            prune();
        }
    }

    private void prune() {
        if (readings.size() < 2) {
            return;
        }
        if (inAnyReading(reading -> !reading.isInvalid())) {
            readings.removeIf(ScriptReading::isInvalid);
        }
        Set<String> seen = new HashSet<>();
        readings.removeIf(reading -> !seen.add(reading.describe()));
        if (readings.size() > MOST_READINGS) {
            giveUp();
        }
    }
}
