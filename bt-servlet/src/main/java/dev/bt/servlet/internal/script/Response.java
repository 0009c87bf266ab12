package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Content;
import dev.bt.servlet.internal.answer.Events;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.answer.SentFile;
import dev.bt.servlet.internal.answer.Upgrade;
import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.route.ActiveContent;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Project;
import dev.bt.spi.RunOutput;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.application.DataFolder;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a script has said about its response so far. */
final class Response {
    static final String BINARY = "application/octet-stream";

    final Answer answer = new Answer();

    private final Visit visit;
    private @Nullable Header redirect;

    private @Nullable Path file;

    /** What {@code web.send} was given, as it was then. */
    private byte @Nullable [] sent;

    private String sentType = Answer.HTML;
    private @Nullable Events events;

    private @Nullable Download download;
    private @Nullable Upgrade upgrade;

    Response(Visit visit) {
        this.visit = visit;
    }

    void redirect(String url) {
        redirect = Header.checked(Header.LOCATION, url);
    }

    void sendFile(Path path) {
        file = path;
    }

    void send(Object value, ScriptRun run) {
        byte[] binary = ScriptValues.bytesIn(value);
        byte[] bytes = binary != null ? binary : ScriptValues.utf8(value);
        int limit = run.settings().number(WebSettings.WEB_RESPONSE_BODY_LIMIT);
        if (bytes.length > limit) {
            throw Limits.responseFault(bytes.length, limit);
        }
        sent = bytes;
        sentType = binary != null ? BINARY : ScriptValues.isJson(value) ? Answer.JSON : Answer.HTML;
        file = null;
    }

    /** The run closes the source unless the script succeeds. */
    void stream(Events source, ScriptRun run) {
        if (!source.equals(events)) {
            source.stream().detach();
            run.resources().hold(source);
            events = source;
        }
    }

    void upgrade(Upgrade next) {
        upgrade = next;
    }

    void download(String name) {
        download = Download.of(name);
        answer.set(download.disposition());
    }

    /** Whether the script has printed, or has chosen a status or a body. */
    boolean isBegun(ScriptRun run) {
        return run.output().size() > 0
                || answer.status() != 0
                || redirect != null
                || file != null
                || sent != null
                || upgrade != null
                || events != null;
    }

    /** Completes the answer. Unless it is zero, {@code errorStatus} applies if the script set none. */
    void finish(ScriptRun run, Object result, int errorStatus) {
        if (redirect != null) {
            answer.set(redirect);
            if (answer.status() / 100 != 3) {
                answer.setStatus(302);
            }
        } else if (answer.status() == 0) {
            answer.setStatus(errorStatus);
        }
        try {
            if (upgrade != null && answer.status() < 300) {
                answer.setUpgrade(upgrade);
            } else if (redirect == null && !answer.isRedirect()) {
                attachContent(run, result);
                if (download != null && file == null && events == null) {
                    answer.setIfAbsent("Content-Type", download.type(visit.siteContext, !sentType.equals(BINARY)));
                }
            }
            answer.checkHeaderSize(run.settings().number(WebSettings.WEB_RESPONSE_HEADER_LIMIT));
        } catch (IOException e) {
            answer.close();
            throw new Fault("the response could not be prepared: " + e, e);
        } catch (Fault e) {
            answer.close();
            throw e;
        }
    }

    private void attachContent(ScriptRun run, Object result) throws IOException {
        RunOutput output = run.output();
        Buffers buffers = visit.siteContext.buffers();
        if (output.size() == 0 && output.isInFile(result)) {
            output.print(result);
        }
        if (events != null) {
            run.resources().release(events);
            answer.setEvents(events);
        } else if (file != null) {
            String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
            SentFile.attach(answer, file, visit.siteContext.mediaTypes().apply(name), visit.request, buffers);
            if (ActiveContent.isType(answer.type()) && !isPartOfSite(file.toRealPath(), run.project())) {
                answer.setIfAbsent("Content-Security-Policy", "sandbox");
            }
        } else if (sent == null && output.size() > 0) {
            String type = output.isOneJsonDocument() ? Answer.JSON : Answer.HTML;
            FileChannel spill = output.file();
            if (spill == null) {
                answer.setContent(Content.of(output.buffer(), output.size(), buffers), type);
            } else {
                answer.setContent(Content.of(spill, 0, output.size(), buffers), type);
                run.resources().release(spill);
            }
        } else {
            if (sent == null) {
                send(result, run);
            }
            byte[] bytes = Objects.requireNonNull(sent);
            answer.setContent(Content.of(bytes, bytes.length, buffers), sentType);
        }
    }

    private boolean isPartOfSite(Path real, Project project) {
        return real.startsWith(project.root())
                && !DataFolder.hidesInProject(visit.siteContext.settings(), project, real);
    }
}
