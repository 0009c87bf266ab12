package dev.bt.internal.render.html;

/** Who wrote the text that is being scanned. */
enum Origin {
    /** The template's author. */
    TEMPLATE,
    /** Anybody: it is an encoded value. */
    VALUE
}
