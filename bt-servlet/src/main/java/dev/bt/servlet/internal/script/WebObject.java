package dev.bt.servlet.internal.script;

import dev.bt.lib.fs.Transfers;
import dev.bt.runtime.BoundMethod;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Bytes;
import dev.bt.runtime.Fault;
import dev.bt.runtime.LazyObject;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Percent;
import dev.bt.runtime.Run;
import dev.bt.runtime.Shape;
import dev.bt.runtime.ops.FormFields;
import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Form;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.route.Confinement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The global {@code web}. Each key is computed when a script first reads it. */
final class WebObject extends LazyObject implements Confinement.Uploads, Transfers {
    private static final List<String> IMPORTED = List.of(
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
    private static final List<String> ADDED = List.of(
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
            "error");
    private static final Shape SHAPE =
            Shape.of(Stream.concat(IMPORTED.stream(), ADDED.stream()).toList());

    final Visit visit;
    final Response response;

    private final Snapshot.@Nullable Failure error;
    private @Nullable Session session;
    private @Nullable Cookies cookies;
    private @Nullable KeptUploads uploads;
    private boolean isPersonal;

    WebObject(Visit visit, Snapshot.@Nullable Failure error) {
        super(SHAPE);
        this.visit = visit;
        this.error = error;
        this.response = new Response(visit);
    }

    /** The object of the request that a run answers. */
    static WebObject of(Run run) {
        if (run.request() instanceof WebObject web) {
            return web;
        }
        throw new Fault("the functions of 'web' can only be called in a web request");
    }

    @Override
    protected Object compute(String key) {
        Snapshot request = visit.request;
        Body body = visit.body;
        return switch (key) {
            case "url" -> Percent.DECODED_PATH.encode(visit.route.path().substring(1));
            case "get" -> new FormFields(RequestValues.query(request), true);
            case "post" -> new FormFields(RequestValues.fields(body.form()), false);
            case "method" -> request.method;
            case "server" -> RequestValues.server(request);
            case "files" -> RequestValues.files(body.form());
            case "cookie" -> cookies().received();
            case "session" -> session().data();
            case "header", "status_code", "redirect", "send_file" ->
                Objects.requireNonNull(visit.stage.platform().builtins().global(key, false));
            case "body" -> body.text();
            case "body_bytes" -> new Bytes(body.bytes());
            case "json" -> RequestValues.json(body);
            case "query" -> request.query;
            case "base" -> visit.stage.contextPath();
            case "user" -> {
                noteUserRead();
                yield request.user == null ? Nil.EMPTY : request.user;
            }
            case "attr" -> request.attributes == null ? new BtObject() : request.attributes;
            case "error" -> error == null ? Nil.EMPTY : RequestValues.error(error);
            default -> new BoundMethod(WebFunctions.RECEIVER, key, false);
        };
    }

    @Override
    public boolean isImportedByUse(String key) {
        return !ADDED.contains(key);
    }

    @Override
    public boolean isUpload(Path file) {
        Form form = visit.body.form();
        return form != null && form.holds(file);
    }

    @Override
    public void beforeTransfer(Path source, Path target, Run run) throws IOException {
        Form form = visit.body.form();
        if (form != null && !form.uploads().isEmpty()) {
            if (uploads == null) {
                uploads = new KeptUploads(form, visit.stage);
            }
            uploads.follow(source, target, run);
        }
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

    Cookies cookies() {
        if (cookies == null) {
            cookies = new Cookies(visit.request, visit.stage);
        }
        return cookies;
    }

    /** Turns what a successful script has left behind into its answer. */
    Answer finish(Run run, Object result) {
        Answer answer = response.answer;
        if (!isUntouched("cookie") && get("cookie") instanceof BtObject jar) {
            cookies().sendChanges(jar, answer);
        }
        if (cookies != null) {
            cookies.sendExplicit(answer);
        }
        if (session != null || !isUntouched("session")) {
            answer.setSessionChange(session().change(get("session")));
            isPersonal |= visit.request.storedSession != null || answer.changesSession();
        }
        if (isPersonal) {
            // Back would otherwise show the page after its user has signed out.
            answer.setIfAbsent("Cache-Control", "no-store");
        }
        response.finish(run, result, error == null ? 0 : error.status());
        return answer;
    }
}
