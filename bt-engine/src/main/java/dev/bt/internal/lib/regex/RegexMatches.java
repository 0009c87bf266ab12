package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.Engine.Attempts;
import dev.bt.internal.lib.text.Characters;
import dev.bt.spi.value.Budget;
import org.jspecify.annotations.Nullable;

/** The matches of a Regex. It picks the positions where one may start, and has a library try each. */
final class RegexMatches extends Matches {
    private final byte[] symbols;
    private final Program program;
    private @Nullable Attempts attempts;
    private int tries;

    /** One place as a position and as a UTF-16 offset. Conversions walk from here, so a pass stays linear. */
    private int knownPosition;

    private int knownOffset;

    RegexMatches(String text, byte[] symbols, Program program) {
        super(text);
        this.symbols = symbols;
        this.program = program;
    }

    @Override
    boolean find(int from) {
        Opening opening = program.opening;
        Landmark landmark = program.landmark;
        int occurrence = -1;
        for (int at = position(from); at <= symbols.length; at = opening.endOfRun(symbols, at) + 1) {
            Budget.poll(tries++);
            if (landmark != null && at > occurrence) {
                int found = landmark.find(text, offset(at));
                if (found < 0) {
                    return false;
                }
                occurrence = position(found);
                at = landmark.earliestStart(symbols, at, occurrence);
            }
            at = opening.next(symbols, at);
            if (at < 0) {
                return false;
            }
            int reached = opening.isWhole
                    ? opening.endOfRun(symbols, at + 1)
                    : attempts().matchAt(at);
            if (reached >= 0) {
                start = offset(at);
                end = offset(reached);
                return true;
            }
        }
        return false;
    }

    /** Most searches that fail never need the library. */
    private Attempts attempts() {
        if (attempts == null) {
            attempts = program.engine.on(text, symbols);
        }
        return attempts;
    }

    @Override
    int groupCount() {
        return program.groupCount;
    }

    @Override
    @Nullable
    String group(int number) {
        int from = attempts().start(number);
        return from < 0
                ? null
                : Characters.between(text, offset(from), offset(attempts().end(number)));
    }

    private int position(int offset) {
        if (symbols.length == text.length()) {
            return offset;
        }
        knownPosition += offset >= knownOffset
                ? text.codePointCount(knownOffset, offset)
                : -text.codePointCount(offset, knownOffset);
        knownOffset = offset;
        return knownPosition;
    }

    private int offset(int position) {
        if (symbols.length == text.length()) {
            return position;
        }
        knownOffset = text.offsetByCodePoints(knownOffset, position - knownPosition);
        knownPosition = position;
        return knownOffset;
    }
}
