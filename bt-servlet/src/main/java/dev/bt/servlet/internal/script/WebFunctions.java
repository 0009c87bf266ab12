package dev.bt.servlet.internal.script;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.annot.Takes;
import dev.bt.servlet.internal.answer.Events;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.answer.Upgrade;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.session.Session;
import dev.bt.servlet.internal.socket.Handshake;
import dev.bt.servlet.internal.socket.SocketHub;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import dev.bt.spi.value.ScriptStream;
import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of {@code web} that are not globals. Each finds its request through the run that calls it. */
public final class WebFunctions extends LibraryValue {
    static final WebFunctions RECEIVER = new WebFunctions();

    private WebFunctions() {}

    @Override
    public String typeName() {
        return "web";
    }

    @Override
    public String text() {
        return typeName();
    }

    @Builtin(
            name = "get_all",
            inRequest = InRequest.ONLY,
            doc = "Every value that the query has for `name`, as an array.")
    public ScriptArray getAll(ScriptRun run, String name) {
        return ScriptValues.arrayOf(
                RequestValues.query(WebObject.of(run).visit.request).getOrDefault(name, List.of()));
    }

    @Builtin(
            name = "post_all",
            inRequest = InRequest.ONLY,
            doc = "Every value that the form has for `name`, as an array.")
    public ScriptArray postAll(ScriptRun run, String name) {
        return ScriptValues.arrayOf(
                RequestValues.fields(WebObject.of(run).visit.body.form()).getOrDefault(name, List.of()));
    }

    @Builtin(
            name = "has_role",
            inRequest = InRequest.ONLY,
            doc = "Whether the user whom the host has authenticated has the role.")
    public boolean hasRole(ScriptRun run, String name) {
        WebObject web = WebObject.of(run);
        web.noteUserRead();
        Visit visit = web.visit;
        Principal principal = visit.request.principal;
        return (principal != null || visit.request.user != null)
                && visit.host.ask(
                        request -> request.isUserInRole(name) || SpringSecurity.grants(principal, name),
                        run.deadline());
    }

    @Builtin(name = "set_cookie", inRequest = InRequest.ONLY, doc = """
            Sends a cookie. `options` may have `max_age` in seconds, `path`, `domain`, `secure`, `http_only` and
            `same_site`.""")
    public boolean setCookie(
            ScriptRun run,
            String name,
            String value,
            @Takes(keys = Cookies.OPTION_NAMES) @Nullable ScriptObject options) {
        WebObject.of(run).cookies().set(name, value, options == null ? ScriptValues.newObject() : options);
        return true;
    }

    @Builtin(
            name = "add_header",
            inRequest = InRequest.ONLY,
            doc = "Adds a response header and keeps earlier ones of that name.")
    public boolean addHeader(ScriptRun run, String name, String value) {
        WebObject.of(run).response.answer.add(Header.checked(name, value));
        return true;
    }

    @Builtin(name = "send", inRequest = InRequest.ONLY, doc = """
            Makes `value` the body instead of what is printed: Bytes as they are, an array, object or result of
            `json` as JSON, anything else as its text. The script goes on.""")
    public boolean send(ScriptRun run, Object value) {
        WebObject.of(run).response.send(value, run);
        return true;
    }

    @Builtin(name = "renew_session", inRequest = InRequest.ONLY, doc = """
            Gives the session a new id and a new CSRF token, and keeps its data. Call it when a user logs in.""")
    public boolean renewSession(ScriptRun run) {
        WebObject.of(run).session().renew();
        return true;
    }

    @Builtin(name = "csrf_token", inRequest = InRequest.ONLY, doc = """
            A token for a form, tied to the session. Under Spring Security it is that framework's token.""")
    public String csrfToken(ScriptRun run) {
        WebObject web = WebObject.of(run);
        return web.visit.request.hasHostCsrf
                ? hostToken(web, run)
                : web.session().issueToken();
    }

    @Builtin(
            name = "csrf_valid",
            inRequest = InRequest.ONLY,
            doc = "Whether `token` came from `csrf_token()` in this session.")
    public boolean csrfValid(ScriptRun run, @Default("") String token) {
        WebObject web = WebObject.of(run);
        return web.visit.request.hasHostCsrf
                ? SpringSecurity.isSameToken(token, hostToken(web, run))
                : web.session().hasToken(token);
    }

    @Builtin(name = "stream", inRequest = InRequest.ONLY, doc = """
            Makes a Stream the response, as server-sent events: a String as it is, anything else as JSON. It stays open
            after the script has ended, with no thread and no deadline.""")
    public boolean stream(ScriptRun run, ScriptStream source) {
        WebObject.of(run).response.stream(new Events(source), run);
        return true;
    }

    @Builtin(name = "socket", inRequest = InRequest.ONLY, doc = """
        Accepts the request as a WebSocket once the script has ended. The worker's `on_open`, `on_message` and
        `on_close` get its events, and `socket.data` is a copy of `data`. A plain request ends here with 426, and one
        from another origin with 403, unless `options.origins` lists that origin.""")
    public boolean socket(
            ScriptRun run,
            Object worker,
            @Nullable Object data,
            @Takes(keys = Handshake.OPTION_NAMES) @Nullable ScriptObject options) {
        WebObject web = WebObject.of(run);
        Upgrade upgrade = SocketHub.of(run).offer(worker, data == null ? ScriptValues.newObject() : data);
        Refusal refusal = Handshake.refusal(web.visit.request, options, web.response.answer);
        if (refusal != null) {
            throw web.abort(refusal);
        }
        web.response.upgrade(upgrade);
        return true;
    }

    @Builtin(name = "abort", inRequest = InRequest.ONLY, doc = """
            Ends the request from any depth with a status from 400 to 599, through the error page if there is one, and
            otherwise with the message as plain text. No `catch` intercepts it.""")
    public void abort(ScriptRun run, long status, @Nullable Object message) {
        if (status < 400 || status > 599) {
            throw new Fault("abort() needs a status between 400 and 599, found " + status);
        }
        String text = message == null || message instanceof Nil ? null : ScriptValues.text(message);
        throw WebObject.of(run).abort(Abort.refusal((int) status, text));
    }

    @Builtin(name = "flash", inRequest = InRequest.ONLY, doc = """
            With a value, keeps it in the session. Without one, gives the kept value and forgets it, or gives `empty`.""")
    public @Nullable Object flash(ScriptRun run, String key, @Nullable Object value) {
        Session session = WebObject.of(run).session();
        if (value == null) {
            return session.takeFlash(key);
        }
        session.putFlash(key, value);
        return null;
    }

    @Builtin(name = "download", inRequest = InRequest.ONLY, doc = """
            Has the browser save the response under this name, which may be any text. Unless the script sets a
            `Content-Type` or sends a file, the name's extension chooses it.""")
    public void download(ScriptRun run, String name) {
        WebObject.of(run).response.download(name);
    }

    private static String hostToken(WebObject web, ScriptRun run) {
        return web.visit.host.ask(SpringSecurity::csrfToken, run.deadline());
    }
}
