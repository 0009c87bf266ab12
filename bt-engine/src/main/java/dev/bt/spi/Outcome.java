package dev.bt.spi;

/** How a piece of script code ended. */
public sealed interface Outcome {
    /** It gave a value. */
    record Finished(Object value) implements Outcome {}

    /** It called {@code exit}, whose argument is already printed. */
    record Exited(Object value) implements Outcome {}

    /** It ended by an uncaught throw, a fault, a cancellation, a compile error or failure of the engine. */
    record Failed(Throwable cause) implements Outcome {}
}
