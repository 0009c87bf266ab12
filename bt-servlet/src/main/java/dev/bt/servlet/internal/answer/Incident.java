package dev.bt.servlet.internal.answer;

import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.Embedding;
import java.lang.System.Logger.Level;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A failure that is logged under an id, which is all that a visitor needs to report it. */
public record Incident(String id, Diagnostic diagnostic) {
    public static final int STATUS = 500;

    /** Logs the failure of {@code what}, a request or one of its steps. */
    public static Incident logged(String what, Throwable cause) {
        Incident incident = new Incident(newId(), Embedding.diagnose(cause));
        incident.log(what, incident.diagnostic.internal() ? cause : null);
        return incident;
    }

    public static String newId() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
    }

    public void log(String what, @Nullable Throwable javaCause) {
        ScriptRuntime.log().log(Level.ERROR, "Error " + id + " in " + what + ": " + diagnostic.text(), javaCause);
    }

    /** What a visitor may know. */
    public String message() {
        return diagnostic.fitForVisitors() ? diagnostic.message() : "The page failed";
    }

    public Answer plainAnswer() {
        return Answer.failure(STATUS, message() + "\nError id: " + id + "\n");
    }

    /** The whole diagnostic: as a page if the client is a browser, and otherwise as text after {@code heading}. */
    public Answer debugAnswer(String heading, Snapshot request) {
        Answer answer = Answer.failure(STATUS, heading + diagnostic.text() + "\nError id: " + id + "\n");
        String accepted = request.header("Accept");
        if (accepted != null && accepted.contains("text/html")) {
            answer.setContent(Content.of(DebugPage.render(this)), Answer.HTML);
        }
        return answer;
    }
}
