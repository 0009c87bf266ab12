package dev.bt.internal.lib.http;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.HTTP;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.client.Parallel;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An HTTP request that has not been sent. Each configuring method gives a changed copy. */
public final class Reqwest extends LibraryValue {
    private static final int MOST_AT_ONCE = 64;

    private final Request request;

    private Reqwest(Request request) {
        this.request = request;
    }

    @Builtin(
            name = "reqwest",
            constructor = true,
            permission = HTTP,
            doc = """
            A `GET` request for `url`. Each configuring method gives a changed copy, and nothing is checked or \
            contacted before `send`.""",
            example = "print type(reqwest('https://example.org/').timeout(2000))",
            prints = "Reqwest")
    public static Reqwest of(String url) {
        return new Reqwest(new Request(url));
    }

    private Reqwest with(Consumer<Request> change) {
        Request copy = request.copy();
        change.accept(copy);
        return new Reqwest(copy);
    }

    @Builtin(name = "method", permission = HTTP, doc = "Sets the method, which is sent in upper case.")
    public Reqwest method(@Default("GET") String name) {
        return with(copy -> copy.method = name.toUpperCase(Locale.ROOT));
    }

    @Builtin(
            name = "header",
            permission = HTTP,
            doc = "Sets one header or, given an Object, one for each key. Letter case does not tell names apart.")
    public Reqwest header(Object name, @Nullable String value) {
        if (value != null) {
            return with(copy -> copy.headers.put(Values.text(name), value));
        }
        if (!(name instanceof BtObject fields)) {
            throw new Fault("header() needs a name and a value, or an Object");
        }
        return with(copy -> {
            for (int i = 0; i < fields.size(); i++) {
                copy.headers.put(fields.keyAt(i), Values.text(fields.valueAt(i)));
            }
        });
    }

    @Builtin(name = "cookie", permission = HTTP, doc = "Sets the `Cookie` header.")
    public Reqwest cookie(@Nullable String text) {
        return text == null ? this : header("Cookie", text);
    }

    @Builtin(name = "query", permission = HTTP, doc = "Adds each key of an Object to the URL's query, encoded.")
    public Reqwest query(@Default(Default.EMPTY) Object fields) {
        if (!(fields instanceof BtObject object) || object.size() == 0) {
            return this;
        }
        return with(copy -> copy.query = Target.joinQueries(copy.query, formEncoded(object)));
    }

    private static String formEncoded(BtObject fields) {
        StringJoiner form = new StringJoiner("&");
        for (int i = 0; i < fields.size(); i++) {
            form.add(Percent.FORM.encode(fields.keyAt(i)) + "="
                    + Percent.FORM.encode(Octets.content(fields.valueAt(i))));
        }
        return form.toString();
    }

    @Builtin(name = "body", permission = HTTP, doc = "Sends text or Bytes as the body, with no `Content-Type`.")
    public Reqwest body(@Default("") Object content) {
        return with(copy -> copy.body = new OutgoingBody.Raw(Octets.content(content), null));
    }

    @Builtin(
            name = "json",
            permission = HTTP,
            doc = "Sends the value, as it is at the time of `send`, as an `application/json` body.")
    public Reqwest json(@Nullable Object value) {
        return with(copy -> copy.body = new OutgoingBody.Json(value == null ? Nil.NULL : value));
    }

    @Builtin(name = "form", permission = HTTP, doc = "Sends an Object as a URL-encoded form.")
    public Reqwest form(BtObject fields) {
        byte[] content = Octets.content(formEncoded(fields));
        return with(copy -> copy.body = new OutgoingBody.Raw(content, "application/x-www-form-urlencoded"));
    }

    @Builtin(name = "multipart", permission = HTTP, doc = """
            Sends an Object as `multipart/form-data`. A value `{path, file_name, mime}` is a file, which needs the \
            `fs` permission; only `path` is required.""")
    public Reqwest multipart(Run run, BtObject fields) {
        return with(copy -> copy.body = OutgoingBody.Multipart.of(fields, run));
    }

    @Builtin(
            name = "timeout",
            permission = HTTP,
            doc = "Limits the whole exchange, redirects and body included. 0 restores the default of 30000.")
    public Reqwest timeout(@Default("0") long ms) {
        return with(copy -> copy.timeoutMillis = ms > 0 ? ms : Request.DEFAULT_TIMEOUT_MILLIS);
    }

    @Builtin(
            name = "proxy",
            permission = HTTP,
            doc = "Goes through the HTTP proxy at `url`, which may hold a user and password. A blank one removes it.")
    public Reqwest proxy(@Default("") String url) {
        return with(copy -> copy.proxy = url.strip());
    }

    @Builtin(
            name = "redirect_policy",
            permission = HTTP,
            doc = "How many redirects to follow: a number, `'default'` for 10, or `'none'` to get the 3xx response.")
    public Reqwest redirectPolicy(@Default("") Object policy) {
        return with(copy -> copy.redirects = Math.max(0, redirectsOf(policy)));
    }

    private static long redirectsOf(Object policy) {
        if (policy instanceof Number number) {
            return number.longValue();
        }
        String word = Values.text(policy).strip().toLowerCase(Locale.ROOT);
        if (word.isEmpty() || word.equals("default")) {
            return Request.DEFAULT_REDIRECTS;
        }
        Long count = word.equals("none") ? Long.valueOf(0) : NumberSyntax.parseInt(word);
        if (count == null) {
            throw new Fault("redirect_policy() needs a number, 'none' or 'default', found " + Values.display(policy));
        }
        return count;
    }

    @Builtin(
            name = "cookie_store",
            permission = HTTP,
            doc = "Sends the cookies that a redirect sets along with the next step. They last for one `send`.")
    public Reqwest cookieStore(@Default("true") boolean on) {
        return with(copy -> copy.storesCookies = on);
    }

    @Builtin(
            name = "send",
            permission = HTTP,
            inRequest = LIMITED,
            doc = """
            Sends the request and gives `{status, body, headers, bytes}`, whatever the status. Getting no whole \
            response throws `{kind: 'reqwest', message, code}`.""",
            example = "print reqwest('https://example.org/').send().status")
    public BtObject send(Run run) {
        return new HttpCall(request, run).perform();
    }

    @Builtin(
            name = "reqwest.all",
            permission = HTTP,
            inRequest = LIMITED,
            doc = """
            Sends an Array of requests, up to 64 at once, and gives their responses \
            in the same order. The first failure is thrown once those under way have ended.""",
            example = "print reqwest.all([reqwest('https://example.org/a'), reqwest('https://example.org/b')]).len()")
    public static BtArray all(Run run, BtArray requests) {
        List<HttpCall> exchanges = new ArrayList<>();
        for (Object each : requests.toArray()) {
            if (!(each instanceof Reqwest builder)) {
                throw new Fault("reqwest.all() needs an Array of unsent requests, found " + Values.typeName(each));
            }
            exchanges.add(new HttpCall(builder.request, run));
        }
        Object[] responses = new Object[exchanges.size()];
        Parallel.share(run, responses.length, MOST_AT_ONCE, jobs -> {
            for (int i = jobs.next(); i >= 0; i = jobs.next()) {
                responses[i] = exchanges.get(i).perform();
            }
        });
        return BtArray.of(responses);
    }

    @Override
    public String typeName() {
        return "Reqwest";
    }

    @Override
    public String text() {
        return "reqwest";
    }
}
