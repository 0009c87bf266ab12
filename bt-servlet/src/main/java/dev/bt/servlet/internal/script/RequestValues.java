package dev.bt.servlet.internal.script;

import dev.bt.lib.fs.Fs;
import dev.bt.lib.json.JsonReader;
import dev.bt.lib.url.Hosts;
import dev.bt.runtime.BtArray;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Percent;
import dev.bt.runtime.Project;
import dev.bt.runtime.Shape;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Form;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.request.Upload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a request as script values. */
final class RequestValues {
    private static final Shape SERVER =
            Shape.of(List.of("method", "version", "scheme", "headers", "local_addr", "remote_addr", "ip", "port"));
    private static final Shape FILE = Shape.of(List.of("filename", "size", "type", "path", "name", "file"));
    private static final Shape ERROR = Shape.of(List.of("status", "id", "message"));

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

    static BtObject files(@Nullable Form form) {
        BtObject files = new BtObject();
        for (Upload upload : form == null ? List.<Upload>of() : form.uploads()) {
            BtArray named = files.get(upload.field()) instanceof BtArray earlier ? earlier : new BtArray();
            Path path = upload.path();
            named.add(BtObject.of(
                    FILE,
                    upload.filename(),
                    upload.size(),
                    upload.type(),
                    Project.text(path),
                    upload.field(),
                    new Fs(path)));
            files.put(upload.field(), named);
        }
        return files;
    }

    static BtObject server(Snapshot request) {
        String ip = bareIp(request.remote);
        return BtObject.of(
                SERVER,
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
        return ip == null ? null : Hosts.bare(ip);
    }

    private static Object socket(Snapshot.Address address) {
        String ip = bareIp(address);
        return ip == null ? Nil.NULL : "socket://" + Hosts.withPort(ip, address.port());
    }

    static Object json(Body body) {
        String text = body.isJson() ? body.text() : "";
        if (text.isEmpty()) {
            return Nil.EMPTY;
        }
        Object value = JsonReader.parse(text);
        if (value == null) {
            throw Refusal.malformed("Web request body is not valid JSON");
        }
        return value;
    }

    static BtObject error(Snapshot.Failure error) {
        return BtObject.of(ERROR, (long) error.status(), error.id(), error.message());
    }
}
