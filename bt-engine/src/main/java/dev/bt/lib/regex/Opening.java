package dev.bt.lib.regex;

/**
 * What is known about how every match of a pattern starts, which tells a search where not to try.
 *
 * @param first the class of the first character
 * @param isRequired whether a match must start with one of these characters
 * @param isRun whether they repeat without limit. What fails at the start of such a run fails inside it too, and trying
 *     there would make a search like {@code \s+$} quadratic.
 * @param isAnchored whether a match can only start where the text does
 */
record Opening(CodePointSet first, boolean isRequired, boolean isRun, boolean isAnchored) {
    static final Opening UNKNOWN = new Opening(CodePointSet.NONE, false, false, false);
    static final Opening ANCHORED = new Opening(CodePointSet.NONE, false, false, true);
}
