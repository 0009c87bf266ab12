package dev.bt.servlet.internal.script;

import dev.bt.engine.HostContext;
import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.host.HostApplication;
import dev.bt.servlet.internal.host.RequestContext;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.pool.Expiry;
import dev.bt.servlet.internal.pool.Work;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.route.Route;
import dev.bt.servlet.internal.route.SiteScript;
import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptFiles;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.UnsavedWork;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request on its worker: the script that it is routed to and, if that fails, the error page. */
public final class Visit implements Work {
    final SiteContext siteContext;
    final Route route;
    final Snapshot request;
    final Body body;
    final LiveRequest host;
    final RequestContext context;

    /** Set if the route is the error page of a path that leads nowhere. */
    private final boolean isNotFound;

    public Visit(
            SiteContext siteContext,
            Route route,
            Snapshot request,
            Body body,
            LiveRequest host,
            RequestContext context,
            boolean isNotFound) {
        this.context = context;
        this.siteContext = siteContext;
        this.route = route;
        this.request = request;
        this.body = body;
        this.host = host;
        this.isNotFound = isNotFound;
    }

    @Override
    public String describe() {
        // Encoded, so that a URL cannot forge lines in the log.
        return request.method + " " + siteContext.contextPath() + Percent.DECODED_PATH.encode(route.path());
    }

    @Override
    public Object page() {
        return isWholeSite()
                ? UrlPaths.withoutIds(route.path())
                : route.script().file();
    }

    @Override
    public boolean isWholeSite() {
        return !route.isPage() && !isNotFound;
    }

    @Override
    public Answer run(Deadline deadline) {
        try (LentRequest lent = new LentRequest(this, deadline);
                HostContext.Scope ignored = context.framework().restore(lent::lend);
                HostContext.Scope alsoIgnored = context.hooks().restore()) {
            return answer(deadline);
        }
    }

    private Answer answer(Deadline deadline) {
        if (isNotFound) {
            return refused(Refusal.notFound(), deadline);
        }
        try {
            body.parseForm(siteContext.buffers(), siteContext.settings());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Refusal refusal) {
            return refused(refusal, deadline);
        }
        Outcome outcome = attempt(route.script(), new WebObject(this, request.failure), route.isPage(), deadline);
        if (outcome instanceof Outcome.Failed failed) {
            return failed(failed.cause(), deadline);
        }
        return valueOf(outcome) instanceof Abort abort ? aborted(abort, deadline) : answerIn(outcome);
    }

    /** Runs a script. Unless it fails, the outcome's value is the answer or an {@link Abort}. */
    private Outcome attempt(SiteScript script, WebObject web, boolean isPage, Deadline deadline) {
        int bodyLimit = siteContext.settings().number(WebSettings.WEB_RESPONSE_BODY_LIMIT);
        try (ScriptRun run = siteContext.platform().newRun(RunPlan.request(script.project(), deadline, bodyLimit))) {
            web.attachTo(run);
            run.output().spillTo(() -> {
                FileChannel spill = siteContext.buffers().newSpill();
                run.resources().hold(spill);
                return spill;
            });
            Outcome outcome = run.attempt(() -> execute(script, isPage, run));
            Refusal refusal = web.refusal(run, outcome);
            if (refusal != null) {
                return run.attempt(() -> web.finishRefused(run, refusal));
            } else if (outcome instanceof Outcome.Failed) {
                return outcome;
            }
            // The last line of a settings file would otherwise send its password.
            Object result = outcome instanceof Outcome.Finished finished && !run.endedInDefinition()
                    ? finished.value()
                    : Nil.EMPTY;
            return settled(run, run.attempt(() -> web.finish(run, result)));
        }
    }

    private Object execute(SiteScript script, boolean isPage, ScriptRun run) {
        Map<String, Object> model = isPage ? route.model() : null;
        if (model == null) {
            return run.files().runEntry(load(script, isPage, run), script.file());
        }
        model.forEach(run::setGlobal);
        return run.files().runView(load(script, true, run), script.file());
    }

    /** An answer that already reports a failure stays, whatever the script has left unsaved. */
    private static Outcome settled(ScriptRun run, Outcome answered) {
        if (answered instanceof Outcome.Failed || answerIn(answered).status() >= 400) {
            return answered;
        }
        Outcome outcome = UnsavedWork.settle(run, answered);
        if (outcome instanceof Outcome.Failed) {
            answerIn(answered).close();
        }
        return outcome;
    }

    private static Answer answerIn(Outcome outcome) {
        return (Answer) valueOf(outcome);
    }

    private static Object valueOf(Outcome outcome) {
        return ((Outcome.Finished) outcome).value();
    }

    /** Routing remembers pages, so this is where it shows that one has been deleted or turned into a template. */
    private ScriptFiles.Code load(SiteScript script, boolean isPage, ScriptRun run) {
        boolean isTemplate = false;
        try {
            ScriptFiles.Code unit = run.files().load(script.file());
            if (!isPage || route.model() != null || !unit.isTemplate()) {
                return unit;
            }
            isTemplate = true;
        } catch (Fault unreadable) {
            if (!isPage || Files.isRegularFile(script.file())) {
                throw unreadable;
            }
        }
        siteContext.site().forgetPages();
        throw isTemplate && siteContext.settings().isOn(WebSettings.WEB_DEBUG)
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
        if (siteContext.settings().isOn(WebSettings.WEB_DEBUG)) {
            return incident.debugAnswer("", request);
        }
        HostApplication application = siteContext.application();
        int status = cause.getCause() == null
                ? Incident.STATUS
                : application.framework().statusOf(cause.getCause());
        Answer page = errorPage(new Snapshot.Failure(status, incident.id(), incident.message()), null, deadline);
        if (page != null) {
            return page;
        }
        Answer plain = incident.plainAnswer();
        plain.setStatus(status);
        if (application.hasErrorPages() && !incident.diagnostic().fitForVisitors()) {
            plain.leaveToHost();
        }
        return plain;
    }

    private Answer refused(Refusal refusal, Deadline deadline) {
        Answer page = refusal.isForErrorPage()
                ? errorPage(new Snapshot.Failure(refusal.status(), "", refusal.reason()), null, deadline)
                : null;
        return page != null ? page : Answer.of(refusal);
    }

    private Answer aborted(Abort abort, Deadline deadline) {
        Refusal refusal = abort.refusal();
        Answer page = errorPage(new Snapshot.Failure(refusal.status(), "", refusal.reason()), abort, deadline);
        return page != null ? page : abort.plainAnswer();
    }

    /** Null if there is no error page, no time for it, or it fails or aborts too. */
    private @Nullable Answer errorPage(Snapshot.Failure error, @Nullable Abort after, Deadline deadline) {
        SiteScript page = siteContext.site().script(siteContext.settings(), WebSettings.WEB_ERROR_PAGE);
        if (page == null || deadline.isCancelled()) {
            return null;
        }
        WebObject web = new WebObject(this, error);
        if (after != null) {
            web.continueAfter(after);
        }
        Outcome outcome = attempt(page, web, false, deadline);
        if (outcome instanceof Outcome.Failed failed) {
            Incident.logged("the error page for " + describe(), failed.cause());
            return null;
        }
        return valueOf(outcome) instanceof Answer answer ? answer : null;
    }

    @Override
    public Answer expired(Expiry expiry) {
        Incident incident = expiry.withoutPlace();
        return siteContext.settings().isOn(WebSettings.WEB_DEBUG)
                ? expiry.withPlace().debugAnswer(incident.message() + "\n", request)
                : incident.plainAnswer();
    }

    @Override
    public void release() {
        body.close();
    }
}
