package dev.bt.it.soak;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.SocketClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Crowds of WebSocket clients come, talk and leave in every way, and the server must give back all that they took. */
final class SocketStorm implements Scenario {
    private static final String HANDLERS = """
        open = 0
        pub fn on_open(socket) { open += 1; socket.subscribe('room') }
        pub fn on_message(socket, text) {
            if text == 'bye' { socket.close() } else { publish('room', text) }
        }
        pub fn on_close(socket) { open -= 1 }
        pub fn count() { open }
        """;

    @Override
    public void run(Trial trial) throws Exception {
        Random random = new Random(trial.seed());
        try (Server server = new Server(trial, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError")) {
            server.write("_room.bt", HANDLERS);
            server.write("room.bt", "web.socket(defworker('_room.bt'))");
            server.write("count.bt", "print rpc(defworker('_room.bt'), 'count')");
            int crowd = trial.size(300, 20);
            List<String> wrong = new ArrayList<>();
            round(server, crowd, random, wrong);
            Server.Vitals before = server.vitals();
            int rounds = trial.size(50, 2);
            for (int i = 0; i < rounds; i++) {
                round(server, crowd, random, wrong);
            }
            trial.checkNone(wrong, "wrong messages in " + rounds + " rounds of " + crowd + " sockets");
            server.checkReturn(trial, before, "heap", 16 << 10, "heap in KiB");
            server.checkLog(trial);
        }
    }

    private static void round(Server server, int crowd, Random random, List<String> wrong) {
        List<SocketClient> clients = new ArrayList<>();
        try (RawConnection stalled = server.connect()) {
            SocketClient.handshake(stalled, "/room.bt");
            for (int i = 0; i < crowd; i++) {
                clients.add(new SocketClient(server.url("/room.bt")));
            }
            awaitCount(server, crowd + 1);
            for (int i = 0; i < 10; i++) {
                String text = i + "x".repeat(random.nextInt(20_000));
                clients.get(random.nextInt(crowd)).send(text);
                clients.stream()
                        .map(SocketClient::next)
                        .filter(next -> !next.equals(text))
                        .forEach(wrong::add);
            }
            for (SocketClient client : clients) {
                switch (random.nextInt(3)) {
                    case 0 -> client.send("bye");
                    case 1 -> client.socket().sendClose(1000, "").join();
                    default -> client.close();
                }
            }
            stalled.reset();
            awaitCount(server, 0);
        } finally {
            clients.forEach(SocketClient::close);
        }
    }

    private static void awaitCount(Server server, int count) {
        Await.until(
                count + " sockets are open",
                () -> server.get("/count.bt").body().equals(String.valueOf(count)));
    }
}
