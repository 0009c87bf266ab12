package dev.bt.internal.lib.modbus;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.spi.Deadline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/** The lines of one engine. Scripts take turns on each, in the order in which they came. */
final class SharedWires implements AutoCloseable {
    /** Past this many, idle TCP lines are closed. A serial one remembers the replies that it is owed, so it stays. */
    private static final int MOST_KEPT = 256;

    private record Shared(Wire wire, Deque<CountDownLatch> turns) {}

    private final Map<String, Shared> lines = new HashMap<>();

    static SharedWires of(Platform platform) {
        return platform.service(SharedWires.class, ignored -> new SharedWires());
    }

    /** Waits for the line, until the run's deadline at most. */
    <T> T inTurn(ModbusTarget target, Run run, Function<Wire, T> work) {
        Deadline deadline = run.deadline();
        CountDownLatch turn = new CountDownLatch(1);
        Shared line = join(target, turn);
        try (Deadline.Wait ignored = deadline.beginWait();
                Deadline.Registration unused = deadline.onCancel(turn::countDown)) {
            try {
                turn.await();
                deadline.checkClock();
                return work.apply(line.wire);
            } finally {
                // Before the wait ends, since the script may then have to queue for a CPU.
                leave(line, turn);
            }
        } catch (InterruptedException e) {
            throw deadline.interrupted();
        }
    }

    private synchronized Shared join(ModbusTarget target, CountDownLatch turn) {
        if (lines.size() >= MOST_KEPT && !lines.containsKey(target.lineName())) {
            lines.values().removeIf(SharedWires::closeIfIdle);
        }
        Shared line = lines.computeIfAbsent(
                target.lineName(),
                name -> new Shared(target.serial() != null ? new SerialWire() : new TcpWire(), new ArrayDeque<>()));
        line.turns.add(turn);
        line.turns.element().countDown();
        return line;
    }

    private static boolean closeIfIdle(Shared line) {
        boolean isIdle = line.turns.isEmpty() && line.wire instanceof TcpWire;
        if (isIdle) {
            line.wire.close();
        }
        return isIdle;
    }

    private synchronized void leave(Shared line, CountDownLatch turn) {
        line.turns.remove(turn);
        if (!line.turns.isEmpty()) {
            line.turns.element().countDown();
        }
    }

    @Override
    public synchronized void close() {
        lines.values().forEach(line -> line.wire.close());
    }
}
