package dev.bt.runtime;

/** Where a template is written and what becomes of its text, which together decide how its values are escaped. */
public enum Rendering {
    /** A backtick string in a script or a raw template file. It is never escaped, and gives plain text. */
    PLAIN,
    /** A template file. */
    FILE,
    /** A template file that has turned escaping off. */
    RAW_FILE,
    /** A backtick string in a template file, used as a value. */
    NESTED_VALUE,
    /** A backtick string in a template file, as the value of a tag. */
    NESTED_INSERTED,
    /** A backtick string in a template file, as the operand of {@code print}. */
    NESTED_PRINTED,
    /** An {@code html} string used as a value. */
    HTML_VALUE,
    /** An {@code html} string as the value of a tag. */
    HTML_INSERTED,
    /** An {@code html} string as the operand of {@code print}. */
    HTML_PRINTED;

    boolean escapes(boolean filesAreEscaped) {
        return this == HTML_VALUE
                || this == HTML_INSERTED
                || this == HTML_PRINTED
                || (filesAreEscaped && this != PLAIN && this != RAW_FILE);
    }

    boolean isFile() {
        return this == FILE || this == RAW_FILE;
    }

    boolean isPrinted() {
        return isFile() || this == NESTED_PRINTED || this == HTML_PRINTED;
    }

    boolean isInserted() {
        return this == NESTED_INSERTED || this == HTML_INSERTED;
    }
}
