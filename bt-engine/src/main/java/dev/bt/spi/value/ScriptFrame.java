package dev.bt.spi.value;

/** One script call that is under way. Its text is the function's name and the {@link #position}. */
public interface ScriptFrame {
    /** The file's name, relative to the project. */
    String file();

    /** The text of the whole file. */
    String sourceText();

    int line();

    int column();

    /** {@code file:line:column}. */
    String position();

    /** The position and a message, then the source line with a caret. */
    String describe(String message);
}
