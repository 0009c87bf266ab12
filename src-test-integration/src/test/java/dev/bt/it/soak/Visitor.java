package dev.bt.it.soak;

import static dev.bt.it.soak.Crowd.expect;

import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;

/** A client in an overload. Every request has an id, which its answer must repeat. */
final class Visitor implements Crowd.Errand {
    static final int DEADLINE_MILLIS = 400;
    static final int SILENCE_MILLIS = 3000;

    private static final int LARGE = 5_000_000;
    private static final int UPLOAD = 300_000;

    /** What all visitors saw. */
    static final class Tally {
        final LongAdder served = new LongAdder();
        final LongAdder refused = new LongAdder();
        final LongAdder expired = new LongAdder();

        /** Requests that were sent whole, but whose client did not stay to learn their fate. */
        final LongAdder abandoned = new LongAdder();
    }

    private final Server server;
    private final Tally tally;
    private final Random random;
    private final boolean mayLeave;

    Visitor(Server server, Tally tally, long seed, boolean mayLeave) {
        this.server = server;
        this.tally = tally;
        this.random = new Random(seed);
        this.mayLeave = mayLeave;
    }

    static void writePages(Server server) {
        String head = "id = web.get.id\nheader('X-Id', id)\n";
        server.write("_page.bt", "# TPL\n${id}");
        server.write("good.bt", head + "include '_page.bt'");
        server.write("loop.bt", head + "print id\nloop {}");
        server.write("query.bt", head + "mysql().query('SELECT ? AS id').bind(id).one().id");
        server.write("slow-query.bt", head + "mysql().query('SELECT SLEEP(60)').one()");
        server.write("large.bt", head + "print id + ' '.repeat(" + LARGE + ")");
        server.write("upload.bt", head + "web.files.doc[0].file.read().trim()");
        server.write("events.bt", head + "web.stream(subscribe('news'))");
    }

    @Override
    public void run() throws IOException, InterruptedException {
        try (RawConnection connection = server.connect()) {
            boolean isOpen = true;
            for (int i = 0; i < 3 && isOpen; i++) {
                String id = Long.toHexString(random.nextLong());
                isOpen = (mayLeave && random.nextInt(10) == 0) ? leave(connection, id) : stay(connection, id);
            }
            if (isOpen) {
                connection.request("GET", "/host/ping", "Connection: close");
                expect("pong", connection.readReply().body());
                expect(-1, connection.input().read());
            }
        }
    }

    /** Tells whether the connection can take another request. */
    private boolean stay(RawConnection connection, String id) throws IOException, InterruptedException {
        int dice = random.nextInt(100);
        String page = dice < 2 ? "loop" : dice < 4 ? "slow-query" : dice < 6 ? "large" : dice < 20 ? "query" : "good";
        if (dice < 96) {
            get(connection, page, id);
        } else {
            upload(connection, id, true);
        }
        if (page.equals("large")) {
            Thread.sleep(DEADLINE_MILLIS);
        }
        Reply reply = connection.readReply();
        String body = reply.body().strip();
        if (reply.status() == 200 && dice >= 4) {
            expect(id + id, reply.header("X-Id") + body);
            tally.served.increment();
        } else if (reply.status() == 503) {
            expect("The I/O blocking task queue is full", body.replaceFirst(" \\(.*", ""));
            tally.refused.increment();
        } else {
            expect(
                    "500 I/O blocking task execution exceeds " + DEADLINE_MILLIS + " milliseconds",
                    reply.status() + " " + reply.header("X-Id") + reply.message());
            tally.expired.increment();
        }
        boolean isClosed = reply.header("Connection").equals("close");
        if (isClosed) {
            expect(-1, connection.input().read());
        }
        return !isClosed;
    }

    private boolean leave(RawConnection connection, String id) throws InterruptedException {
        int dice = random.nextInt(6);
        if (dice == 0) {
            upload(connection, id, false);
        } else {
            get(connection, dice == 1 ? "large" : dice == 2 ? "events" : dice == 3 ? "query" : "good", id);
            tally.abandoned.increment();
        }
        Thread.sleep(random.nextInt(10) == 0 ? SILENCE_MILLIS + 500 : random.nextInt(DEADLINE_MILLIS));
        if (random.nextBoolean()) {
            connection.reset();
        }
        return false;
    }

    private static void get(RawConnection connection, String page, String id) {
        connection.request("GET", "/" + page + ".bt?id=" + id);
    }

    private static void upload(RawConnection connection, String id, boolean isWhole) throws InterruptedException {
        String start =
                "--B\r\nContent-Disposition: form-data; name=doc; filename=a.txt\r\n\r\n" + id + " ".repeat(UPLOAD);
        String end = "\r\n--B--\r\n";
        connection.request(
                "POST",
                "/upload.bt?id=" + id,
                "Content-Type: multipart/form-data; boundary=B",
                "Content-Length: " + (start.length() + end.length()));
        connection.send(start);
        if (isWhole) {
            Thread.sleep(DEADLINE_MILLIS);
            connection.send(end);
        }
    }
}
