package dev.bt.servlet.internal.script;

import dev.bt.runtime.Cancelled;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Percent;
import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.Setting;
import dev.bt.runtime.settings.Settings;
import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.pool.Expiry;
import dev.bt.servlet.internal.pool.Work;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.route.Route;
import dev.bt.servlet.internal.route.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** One request on its worker: the script that it is routed to and, if that fails, the error page. */
public final class Visit implements Work {
    final Stage stage;
    final Route route;
    final Snapshot request;
    final Body body;
    final Host host;

    /** Set if the route is the error page of a path that leads nowhere. */
    private final boolean isNotFound;

    public Visit(Stage stage, Route route, Snapshot request, Body body, Host host, boolean isNotFound) {
        this.stage = stage;
        this.route = route;
        this.request = request;
        this.body = body;
        this.host = host;
        this.isNotFound = isNotFound;
    }

    @Override
    public String describe() {
        // Encoded, so that a URL cannot forge lines in the log.
        return request.method + " " + stage.contextPath() + Percent.DECODED_PATH.encode(route.path());
    }

    @Override
    public Answer run(Deadline deadline) {
        if (isNotFound) {
            return refused(Refusal.notFound(), deadline);
        }
        try {
            body.parseForm(stage.buffers(), stage.settings());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Refusal refusal) {
            return Answer.of(refusal);
        }
        Outcome outcome = attempt(route.script(), request.failure, route.isPage(), deadline);
        return outcome instanceof Outcome.Failed failed ? failed(failed.cause(), deadline) : answerIn(outcome);
    }

    /** Runs a script. Unless it fails, the outcome's value is the answer. */
    private Outcome attempt(Script script, Snapshot.@Nullable Failure error, boolean isPage, Deadline deadline) {
        Settings settings = stage.settings();
        Output output =
                Output.response(settings.number(Setting.WEB_RESPONSE_BODY_LIMIT), settings.isOn(Setting.WEB_ESCAPE));
        WebObject web = new WebObject(this, error);
        try (Run run = new Run(stage.platform(), script.project(), deadline, output, web)) {
            run.globals().set("web", web);
            Outcome outcome = run.attempt(() -> run.runEntry(load(script, isPage, run), script.file()));
            if (outcome instanceof Outcome.Failed) {
                return outcome;
            }
            // The last line of a settings file would otherwise send its password.
            Object result = outcome instanceof Outcome.Finished finished && !run.endedInDefinition()
                    ? finished.value()
                    : Nil.EMPTY;
            return run.attempt(() -> web.finish(run, result));
        }
    }

    private static Answer answerIn(Outcome outcome) {
        return (Answer) ((Outcome.Finished) outcome).value();
    }

    /** Routing remembers pages, so this is where it shows that one has been deleted or turned into a template. */
    private Unit load(Script script, boolean isPage, Run run) {
        boolean isTemplate = false;
        try {
            Unit unit = stage.platform().loader().file(script.file(), run);
            if (!isPage || !unit.isTemplate()) {
                return unit;
            }
            isTemplate = true;
        } catch (Fault unreadable) {
            if (!isPage || Files.isRegularFile(script.file())) {
                throw unreadable;
            }
        }
        stage.site().forgetPages();
        throw isTemplate && stage.settings().isOn(Setting.WEB_DEBUG)
                ? Refusal.templateAsPage(route.path())
                : Refusal.notFound();
    }

    private Answer failed(Throwable cause, Deadline deadline) {
        if (cause instanceof Refusal refusal) {
            return refused(refusal, deadline);
        }
        if (cause instanceof Cancelled && deadline.remainingMillis() == 0) {
            // This comes too late to be sent. The job answers for its deadline, and logs it.
            return Answer.failure(Incident.STATUS, deadline.expiryMessage());
        }
        Incident incident = Incident.logged(describe(), cause);
        if (stage.settings().isOn(Setting.WEB_DEBUG)) {
            return incident.debugAnswer("", request);
        }
        Answer page = errorPage(new Snapshot.Failure(Incident.STATUS, incident.id(), incident.message()), deadline);
        return page != null ? page : incident.plainAnswer();
    }

    private Answer refused(Refusal refusal, Deadline deadline) {
        Answer page =
                refusal.status() == 404 ? errorPage(new Snapshot.Failure(404, "", refusal.reason()), deadline) : null;
        return page != null ? page : Answer.of(refusal);
    }

    /** Null if there is no error page, no time for it, or it fails too. */
    private @Nullable Answer errorPage(Snapshot.Failure error, Deadline deadline) {
        Script page = stage.site().script(stage.settings(), Setting.WEB_ERROR_PAGE);
        if (page == null || deadline.isCancelled()) {
            return null;
        }
        Outcome outcome = attempt(page, error, false, deadline);
        if (outcome instanceof Outcome.Failed failed) {
            Incident.logged("the error page for " + describe(), failed.cause());
            return null;
        }
        return answerIn(outcome);
    }

    @Override
    public Answer expired(Expiry expiry) {
        Incident incident = expiry.withoutPlace();
        return stage.settings().isOn(Setting.WEB_DEBUG)
                ? expiry.withPlace().debugAnswer(incident.message() + "\n", request)
                : incident.plainAnswer();
    }

    @Override
    public void release() {
        body.close();
    }
}
