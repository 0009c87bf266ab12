package dev.bt.spi;

import dev.bt.spi.value.ScriptObject;

/** Takes messages in place of a mail server. A host offers one with {@link ScriptRuntime#provide}. */
public interface Outbox {
    /** Whether it takes the mail even if {@code BT_MAIL_URL} names a server. */
    boolean overridesServer();

    /**
     * Takes a checked message, on the thread of the script that sends it. The object is the outbox's own. It has
     * {@code from}, {@code subject}, {@code text} and {@code html}, each a String or {@code empty}; {@code to},
     * {@code cc}, {@code bcc} and {@code reply_to}, each an array of Strings; and {@code attachments}, an array of
     * {@code {name, type, content}}.
     */
    void add(ScriptObject message);
}
