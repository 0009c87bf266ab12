package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.session.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A script's own decision to answer with an error. Unlike a failure it loses only the body: the visitor still gets the
 * headers, cookies and session changes.
 *
 * @param session for the error page to go on with; null if the script did not touch it
 */
record Abort(
        Refusal refusal, List<Header> headers, @Nullable Session session) {
    private static final Map<Integer, String> REASONS = Map.of(
            400, "Bad request",
            401, "Unauthorized",
            403, "Forbidden",
            404, "Not found",
            405, "Method not allowed",
            409, "Conflict",
            410, "Gone",
            422, "Unprocessable content",
            429, "Too many requests",
            503, "Service unavailable");

    /** These were meant for the body that is not sent. */
    private static final Set<String> OF_THE_BODY = Set.of(
            "cache-control",
            "content-disposition",
            "content-encoding",
            "content-language",
            "content-length",
            "content-location",
            "content-type",
            "etag",
            "expires",
            "last-modified",
            "location");

    static Refusal refusal(int status, @Nullable String message) {
        return new Refusal(status, message != null ? message : REASONS.getOrDefault(status, "Error " + status));
    }

    /** The answer when no error page makes one. */
    Answer plainAnswer() {
        Answer answer = Answer.of(refusal);
        if (session != null) {
            answer.setSessionChange(session.change(session.data()));
        }
        addTo(answer);
        return answer;
    }

    /** Gives an answer the script's headers, in place of its own of those names. */
    void addTo(Answer answer) {
        Set<String> seen = new HashSet<>();
        for (Header header : headers) {
            String name = header.name().toLowerCase(Locale.ROOT);
            if (OF_THE_BODY.contains(name)) {
                continue;
            }
            if (seen.add(name)) {
                answer.set(header);
            } else {
                answer.add(header);
            }
        }
    }
}
