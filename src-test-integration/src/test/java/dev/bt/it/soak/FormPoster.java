package dev.bt.it.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.it.harness.RawConnection;
import dev.bt.it.harness.Reply;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Posts bodies to a page that parses them. It uses bare sockets, as the JDK's client would add threads to wait for. */
final class FormPoster implements AutoCloseable {
    private static final int LONGEST_TYPE = 4000;

    private final Site site = Webapp.of("form.bt", "print [web.post, web.files, web.body].len()\nweb.json\nweb.form")
            .start();
    private final Queue<RawConnection> idle = new ConcurrentLinkedQueue<>();

    /** @param text the media type on its first line, and then the body */
    boolean isAccepted(String text) {
        String[] typeAndBody = text.split("\n", 2);
        // Anything else would stop at the container.
        String type = typeAndBody[0].replaceAll("[^ -~]", "");
        Reply reply = post(
                type.substring(0, Math.min(type.length(), LONGEST_TYPE)),
                typeAndBody[typeAndBody.length - 1].getBytes(UTF_8));
        if (!List.of(200, 400, 413).contains(reply.status())) {
            throw new AssertionError(reply.status() + " " + reply.body().strip());
        }
        return reply.status() == 200;
    }

    private Reply post(String type, byte[] body) {
        RawConnection kept = idle.poll();
        RawConnection connection = kept != null ? kept : site.connect();
        Reply reply = connection
                .request("POST", "/form.bt", "Content-Type: " + type, "Content-Length: " + body.length)
                .send(body)
                .readReply();
        if (reply.header("Connection").equals("close")) {
            connection.close();
        } else {
            idle.add(connection);
        }
        return reply;
    }

    @Override
    public void close() {
        idle.forEach(RawConnection::close);
        site.close();
    }
}
