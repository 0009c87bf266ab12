package dev.bt.bench;

import jakarta.websocket.CloseReason;
import jakarta.websocket.Endpoint;
import jakarta.websocket.EndpointConfig;
import jakarta.websocket.MessageHandler;
import jakarta.websocket.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A hand-written chat room. At {@code /blocking} it sends in the simplest way, in which one slow client stalls all. */
public final class JavaRoom extends Endpoint {
    private static final Set<JavaRoom> MEMBERS = ConcurrentHashMap.newKeySet();

    private final Queue<String> waiting = new ArrayDeque<>();

    @SuppressWarnings("NullAway.Init") // Set before it becomes a member.
    private Session session;

    private boolean blocks;

    @Override
    public void onOpen(Session opened, EndpointConfig config) {
        session = opened;
        blocks = opened.getRequestURI().getPath().equals("/blocking");
        opened.addMessageHandler(
                String.class, (MessageHandler.Whole<String>) text -> MEMBERS.forEach(member -> member.send(text)));
        MEMBERS.add(this);
    }

    private void send(String text) {
        if (blocks) {
            try {
                session.getBasicRemote().sendText(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return;
        }
        synchronized (this) {
            waiting.add(text);
            if (waiting.size() > 1) {
                return;
            }
        }
        write(text);
    }

    private void write(String text) {
        session.getAsyncRemote().sendText(text, result -> {
            String next;
            synchronized (this) {
                waiting.remove();
                next = waiting.peek();
            }
            if (next != null) {
                write(next);
            }
        });
    }

    @Override
    public void onClose(Session closed, CloseReason reason) {
        MEMBERS.remove(this);
    }
}
