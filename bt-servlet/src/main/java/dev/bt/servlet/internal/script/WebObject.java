package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Form;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.route.Confinement;
import dev.bt.servlet.internal.session.Session;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Outcome;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.ObjectLayout;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The global {@code web}. Each key is computed when a script first reads it. */
final class WebObject implements Confinement.Uploads {
    static final List<String> IMPORTED = List.of(
            "url",
            "get",
            "post",
            "method",
            "server",
            "files",
            "cookie",
            "session",
            "header",
            "status_code",
            "redirect",
            "send_file");
    static final List<String> ADDED = List.of(
            "body",
            "body_bytes",
            "json",
            "query",
            "get_all",
            "post_all",
            "base",
            "user",
            "has_role",
            "attr",
            "set_cookie",
            "add_header",
            "send",
            "renew_session",
            "csrf_token",
            "csrf_valid",
            "stream",
            "socket",
            "route",
            "abort",
            "flash",
            "download",
            "form",
            "error");
    private static final ObjectLayout SHAPE =
            new ObjectLayout(Stream.concat(IMPORTED.stream(), ADDED.stream()).toList());

    final Visit visit;
    private final ScriptObject fields = SHAPE.lazy(this::compute, ADDED);
    final Response response;

    private final Snapshot.@Nullable Failure error;
    private @Nullable Session session;
    private @Nullable Cookies cookies;

    private @Nullable Routes routes;
    private @Nullable Refusal aborted;
    private boolean isPersonal;

    WebObject(Visit visit, Snapshot.@Nullable Failure error) {
        this.visit = visit;
        this.error = error;
        this.response = new Response(visit);
    }

    /** Starts an error page with what the script before it has set. */
    void continueAfter(Abort abort) {
        abort.addTo(response.answer);
        Session left = abort.session();
        // A copy, since the plain answer needs the original if this page fails.
        session = left == null ? null : left.handedOn(left.data());
    }

    /** Makes this the run's global {@code web}. */
    void attachTo(ScriptRun run) {
        run.setGlobal("web", fields);
        run.resources().attach(WebObject.class, this);
        if (visit.body.form() != null) {
            run.resources().attach(Confinement.Uploads.class, this);
        }
    }

    /** The object of the request that a run answers. */
    static WebObject of(ScriptRun run) {
        WebObject web = run.resources().startedLocal(WebObject.class);
        if (web != null) {
            return web;
        }
        throw new Fault("the functions of 'web' can only be called in a web request");
    }

    private Object compute(String key) {
        Snapshot request = visit.request;
        Body body = visit.body;
        return switch (key) {
            case "url" -> Percent.DECODED_PATH.encode(visit.route.path().substring(1));
            case "get" -> ScriptValues.formFields(RequestValues.query(request), true);
            case "post" -> ScriptValues.formFields(RequestValues.fields(body.form()), false);
            case "method" -> request.method;
            case "server" -> RequestValues.server(request);
            case "files" -> RequestValues.files(body.form());
            case "cookie" -> cookies().received();
            case "session" -> session().data();
            case "header", "status_code", "redirect", "send_file" ->
                ScriptValues.builtin(visit.siteContext.platform(), key);
            case "route" -> ScriptValues.builtin(visit.siteContext.platform(), "web.route");
            case "body" -> body.text();
            case "body_bytes" -> ScriptValues.bytes(body.bytes());
            case "json" -> RequestValues.json(body);
            case "form" -> form(body);
            case "query" -> request.query;
            case "base" -> visit.siteContext.contextPath();
            case "user" -> {
                noteUserRead();
                yield request.user == null ? Nil.EMPTY : request.user;
            }
            case "attr" -> request.attributes == null ? ScriptValues.newObject() : request.attributes;
            case "error" -> error == null ? Nil.EMPTY : RequestValues.error(error);
            default -> ScriptValues.method(WebFunctions.RECEIVER, key);
        };
    }

    @Override
    public boolean isUpload(Path file) {
        Form form = visit.body.form();
        return form != null && form.holds(file);
    }

    void noteUserRead() {
        isPersonal |= visit.request.user != null || visit.request.principal != null;
    }

    Session session() {
        if (session == null) {
            session = new Session(visit.request.storedSession);
        }
        return session;
    }

    Routes routes() {
        if (routes == null) {
            routes = new Routes(visit);
        }
        return routes;
    }

    Cookies cookies() {
        if (cookies == null) {
            cookies = new Cookies(visit.request, visit.siteContext);
        }
        return cookies;
    }

    /** A malformed body counts as an abort, since a browser may read the 400 only with the script's CORS headers. */
    private Object form(Body body) {
        try {
            return RequestValues.form(body);
        } catch (Refusal malformed) {
            throw abort(malformed);
        }
    }

    /** Gives what to throw. It is also noted, since it does not get out of a deferred block. */
    Refusal abort(Refusal refusal) {
        if (aborted == null) {
            aborted = refusal;
        }
        return refusal;
    }

    /** Why a script that has ended so gets an error for its answer without having failed; otherwise null. */
    @Nullable
    Refusal refusal(ScriptRun run, Outcome ended) {
        boolean isUnanswered = routes != null
                && routes.isUnmatched()
                && error == null
                && !(ended instanceof Outcome.Failed)
                && !response.isBegun(run);
        return aborted == null && isUnanswered ? routes().refusal(response.answer) : aborted;
    }

    Abort finishRefused(ScriptRun run, Refusal refusal) {
        sendCookies(response.answer);
        response.answer.checkHeaderSize(run.settings().number(WebSettings.WEB_RESPONSE_HEADER_LIMIT));
        return new Abort(
                refusal, response.answer.headers(), usedSession() ? session().handedOn(fields.get("session")) : null);
    }

    private boolean usedSession() {
        return session != null || !fields.isUntouched("session");
    }

    private void sendCookies(Answer answer) {
        if (!fields.isUntouched("cookie") && fields.get("cookie") instanceof ScriptObject jar) {
            cookies().sendChanges(jar, answer);
        }
        if (cookies != null) {
            cookies.sendExplicit(answer);
        }
    }

    /** Turns what a successful script has left behind into its answer. */
    Answer finish(ScriptRun run, Object result) {
        Answer answer = response.answer;
        sendCookies(answer);
        if (usedSession()) {
            answer.setSessionChange(session().change(fields.get("session")));
            isPersonal |= visit.request.storedSession != null || answer.changesSession();
        }
        if (isPersonal) {
            // Back would otherwise show the page after its user has signed out.
            answer.setIfAbsent("Cache-Control", "no-store");
        }
        response.finish(run, routes == null ? result : routes.resultOr(result), error == null ? 0 : error.status());
        return answer;
    }
}
