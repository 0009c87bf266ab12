package dev.bt.servlet.internal.monitor;

import dev.bt.spi.Outbox;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;

/** Shows a developer who has no mail server what would have been sent. */
public final class LoggedMail implements Outbox {
    @Override
    public boolean overridesServer() {
        return false;
    }

    @Override
    public void add(ScriptObject message) {
        StringBuilder entry = new StringBuilder("This mail was not sent, since BT_MAIL_URL is not set:");
        for (int i = 0; i < message.size(); i++) {
            Object value = message.valueAt(i);
            for (Object item : value instanceof ScriptArray list ? list.toArray() : new Object[] {value}) {
                if (!(item instanceof Nil)) {
                    Object shown = item instanceof ScriptObject attachment ? attachment.getOrEmpty("name") : item;
                    entry.append('\n').append(message.keyAt(i)).append(": ").append(ScriptValues.text(shown));
                }
            }
        }
        ScriptRuntime.log().log(System.Logger.Level.INFO, entry.toString());
    }
}
