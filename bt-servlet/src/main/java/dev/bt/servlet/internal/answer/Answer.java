package dev.bt.servlet.internal.answer;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.value.Fault;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A whole response. One thread builds it and hands it on; whoever has it last closes it. */
public final class Answer implements AutoCloseable {
    public static final String HTML = "text/html; charset=utf-8";
    public static final String TEXT = "text/plain; charset=utf-8";
    public static final String JSON = "application/json";

    private static final String CONTENT_TYPE = "Content-Type";
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Content NOTHING = Content.of("");

    /** Zero leaves the container's: 200, or the error's in an error dispatch. */
    private int status;

    private String defaultType = HTML;
    private final List<Header> headers = new ArrayList<>();
    private Content content = NOTHING;
    private @Nullable SessionChange sessionChange;
    private @Nullable Events events;
    private @Nullable Upgrade upgrade;
    private @Nullable String failure;
    private boolean isLeftToHost;

    /** One of our own answers in plain text. */
    public static Answer failure(int status, String text) {
        Answer answer = new Answer();
        answer.status = status;
        answer.failure = text;
        answer.setContent(Content.of(text), TEXT);
        answer.add(new Header("Cache-Control", "no-store"));
        if (status == HttpServletResponse.SC_SERVICE_UNAVAILABLE) {
            answer.add(new Header("Retry-After", "1"));
        }
        return answer;
    }

    public static Answer of(Refusal refusal) {
        return failure(refusal.status(), refusal.reason());
    }

    /** Zero if none is set. */
    public int status() {
        return status;
    }

    public void setStatus(int status) {
        this.status = status;
    }

    public boolean changesSession() {
        return sessionChange != null;
    }

    public List<Header> headers() {
        return List.copyOf(headers);
    }

    public void add(Header header) {
        headers.add(header);
    }

    public void set(Header header) {
        headers.removeIf(earlier -> earlier.is(header.name()));
        headers.add(header);
    }

    public void setIfAbsent(String name, String value) {
        if (header(name) == null) {
            headers.add(new Header(name, value));
        }
    }

    @Nullable
    String header(String name) {
        for (Header header : headers) {
            if (header.is(name)) {
                return header.value();
            }
        }
        return null;
    }

    /** The media type that the content goes out with. */
    public String type() {
        String own = header(CONTENT_TYPE);
        return own == null ? defaultType : own;
    }

    /** Whether a browser goes on to another address, and shows no body. */
    public boolean isRedirect() {
        return REDIRECTS.contains(status) && header(Header.LOCATION) != null;
    }

    /** Raises a fault if the headers pass the limit. A container would drop the connection instead. */
    public void checkHeaderSize(int limit) {
        long size = 0;
        for (Header header : headers) {
            size += header.size();
        }
        if (size > limit) {
            Header largest = Collections.max(headers, Comparator.comparingInt(Header::size));
            throw Fault.limit("Web response header size of " + size + " bytes exceeds the limit of " + limit + " ("
                    + WebSettings.WEB_RESPONSE_HEADER_LIMIT.key() + "); the largest header is " + largest.name());
        }
    }

    public Content content() {
        return content;
    }

    /** The type applies unless a header gives one. */
    public void setContent(Content content, String type) {
        this.content = content;
        this.defaultType = type;
    }

    public void setSessionChange(@Nullable SessionChange change) {
        sessionChange = change;
    }

    public @Nullable Events events() {
        return events;
    }

    public void setEvents(Events source) {
        events = source;
        defaultType = "text/event-stream; charset=utf-8";
        setIfAbsent("Cache-Control", "no-store");
        // Proxies of the nginx family would otherwise hold the events back.
        setIfAbsent("X-Accel-Buffering", "no");
    }

    public @Nullable Upgrade upgrade() {
        return upgrade;
    }

    public void setUpgrade(Upgrade next) {
        upgrade = next;
        status = HttpServletResponse.SC_SWITCHING_PROTOCOLS;
    }

    /** The visitor's message if this is one of our own failures, and otherwise null. */
    public @Nullable String failureMessage() {
        return failure;
    }

    /** Has the host's error page tell of this failure, where the container allows that. */
    public void leaveToHost() {
        isLeftToHost = true;
    }

    public boolean isLeftToHost() {
        return isLeftToHost;
    }

    public boolean mayHaveBody() {
        return status == 0
                || (status >= HttpServletResponse.SC_OK
                        && status != HttpServletResponse.SC_NO_CONTENT
                        && status != HttpServletResponse.SC_NOT_MODIFIED);
    }

    /** Saves the session. If the container cannot, the result is the failure to send instead of this answer. */
    public Answer withSessionSaved(HttpServletRequest request) {
        try {
            if (sessionChange != null) {
                sessionChange.applyTo(request);
            }
            return this;
        } catch (RuntimeException e) {
            close();
            return Incident.logged("saving the session of " + request.getRequestURI(), e)
                    .plainAnswer();
        }
    }

    /** Sets the status and all headers but the length. */
    public void applyHead(HttpServletResponse response) {
        if (status != 0) {
            response.setStatus(status);
        }
        String type = defaultType;
        response.setHeader("X-Content-Type-Options", "nosniff");
        for (int i = 0; i < headers.size(); i++) {
            Header header = headers.get(i);
            if (header.is(CONTENT_TYPE)) {
                type = header.value();
            } else if (header.is("Set-Cookie") || isRepeat(i)) {
                response.addHeader(header.name(), header.value());
            } else if (!header.is("Content-Length") && !header.is("Transfer-Encoding")) {
                response.setHeader(header.name(), header.value());
            }
        }
        if (mayHaveBody()) {
            response.setContentType(type);
        }
    }

    private boolean isRepeat(int index) {
        for (int i = 0; i < index; i++) {
            if (headers.get(i).is(headers.get(index).name())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        content.close();
        if (events != null) {
            events.close();
        }
    }
}
