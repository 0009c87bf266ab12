package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Form;
import dev.bt.servlet.internal.request.NestedForm;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.request.Upload;
import dev.bt.spi.Project;
import dev.bt.spi.host.ObjectLayout;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.text.HostText;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a request as script values. */
final class RequestValues {
    private static final ObjectLayout SERVER = new ObjectLayout(
            List.of("method", "version", "scheme", "headers", "local_addr", "remote_addr", "ip", "port"));
    private static final ObjectLayout FILE =
            new ObjectLayout(List.of("filename", "size", "type", "path", "name", "file"));
    private static final ObjectLayout ERROR = new ObjectLayout(List.of("status", "id", "message"));

    private RequestValues() {}

    static Map<String, List<String>> query(Snapshot request) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        Percent.decodeForm(
                request.query,
                (name, value) ->
                        fields.computeIfAbsent(name, key -> new ArrayList<>(1)).add(value));
        return fields;
    }

    static Map<String, List<String>> fields(@Nullable Form form) {
        return form == null ? Map.of() : form.fields();
    }

    static ScriptObject files(@Nullable Form form) {
        ScriptObject files = ScriptValues.newObject();
        for (Upload upload : form == null ? List.<Upload>of() : form.uploads()) {
            ScriptArray named =
                    files.get(upload.field()) instanceof ScriptArray earlier ? earlier : ScriptValues.newArray();
            Path path = upload.path();
            named.add(FILE.of(
                    upload.filename(),
                    upload.size(),
                    upload.type(),
                    Project.text(path),
                    upload.field(),
                    ScriptValues.file(path)));
            files.put(upload.field(), named);
        }
        return files;
    }

    static ScriptObject server(Snapshot request) {
        String ip = bareIp(request.remote);
        return SERVER.of(
                request.method,
                request.protocol,
                request.scheme,
                request.headers(),
                socket(request.local),
                socket(request.remote),
                ip == null ? Nil.NULL : ip,
                request.remote.port() > 0 ? (Object) (long) request.remote.port() : Nil.NULL);
    }

    /** Jetty puts brackets around an IPv6 address, and Tomcat does not. */
    private static @Nullable String bareIp(Snapshot.Address address) {
        String ip = address.ip();
        return ip == null ? null : HostText.bare(ip);
    }

    private static Object socket(Snapshot.Address address) {
        String ip = bareIp(address);
        return ip == null ? Nil.NULL : "socket://" + HostText.withPort(ip, address.port());
    }

    static Object json(Body body) {
        String text = body.isJson() ? body.text() : "";
        if (text.isEmpty()) {
            return Nil.EMPTY;
        }
        Object value = ScriptValues.parseJson(text);
        if (value == null) {
            throw Refusal.malformed("Web request body is not valid JSON");
        }
        return value;
    }

    static Object form(Body body) {
        return body.isJson() ? NestedForm.ofJson(json(body)) : NestedForm.of(fields(body.form()));
    }

    static ScriptObject error(Snapshot.Failure error) {
        return ERROR.of((long) error.status(), error.id(), error.message());
    }
}
