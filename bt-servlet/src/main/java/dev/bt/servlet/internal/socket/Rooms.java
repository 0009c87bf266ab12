package dev.bt.servlet.internal.socket;

import dev.bt.spi.value.Audience;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sockets of each topic. They subscribe as one, so that a message is encoded once for all of them. */
final class Rooms {
    private static final class Room implements Audience {
        final Set<SocketLink> members = ConcurrentHashMap.newKeySet();
        Runnable unsubscribe = () -> {};

        @Override
        public long deliver(Object value) {
            SocketMessage message = new SocketMessage(value);
            long count = 0;
            for (SocketLink member : members) {
                if (member.send(message)) {
                    count++;
                }
            }
            return count;
        }

        @Override
        public boolean closeForGap() {
            List<SocketLink> all = List.copyOf(members);
            all.forEach(member -> member.closeWhenSent(Closing.GAP));
            return !all.isEmpty();
        }

        @Override
        public long size() {
            return members.size();
        }
    }

    private final Map<String, Room> byTopic = new HashMap<>();

    synchronized void join(String topic, SocketLink member, Audience.Registry registry) {
        byTopic.computeIfAbsent(topic, name -> {
                    Room room = new Room();
                    room.unsubscribe = registry.add(name, room);
                    return room;
                })
                .members
                .add(member);
    }

    synchronized void leave(String topic, SocketLink member) {
        Room room = byTopic.get(topic);
        if (room != null && room.members.remove(member) && room.members.isEmpty()) {
            byTopic.remove(topic);
            room.unsubscribe.run();
        }
    }
}
