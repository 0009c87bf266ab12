package dev.bt.servlet.internal.socket;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.value.LibraryValue;
import org.jspecify.annotations.Nullable;

/** A WebSocket that a page has accepted, as its handlers see it. */
public final class PageSocket extends LibraryValue {
    private final SocketLink link;
    private final long id;
    private final SocketData data;

    PageSocket(SocketLink link, long id, SocketData data) {
        this.link = link;
        this.id = id;
        this.data = data;
    }

    @Builtin(name = "send", doc = """
        Queues a message and never waits: a String as text, Bytes as they are, anything else as JSON. It gives `false`
        if the socket is closed.""")
    public boolean send(Object value) {
        return link.send(new SocketMessage(value));
    }

    @Builtin(name = "close", doc = "Sends what is queued, and then closes the socket with that code and reason.")
    public boolean close(@Default("1000") long code, @Default("") String reason) {
        link.dismiss(Closing.chosen(code, reason));
        return true;
    }

    @Builtin(name = "subscribe", doc = """
        Sends the client whatever is published on `topic` from now on, as `send` would, with no script involved.""")
    public boolean subscribe(ScriptRun run, String topic) {
        return link.subscribe(topic, Embedding.topics(run));
    }

    @Builtin(name = "unsubscribe", doc = "Undoes `subscribe`, and tells whether the socket had subscribed to `topic`.")
    public boolean unsubscribe(String topic) {
        return link.unsubscribe(topic);
    }

    @Override
    public @Nullable Object property(String name) {
        return switch (name) {
            case "id" -> id;
            case "data" -> data.read();
            default -> null;
        };
    }

    @Override
    public boolean isShareable() {
        return true;
    }

    @Override
    public String typeName() {
        return "Socket";
    }

    @Override
    public String text() {
        return "socket";
    }
}
