package dev.bt.servlet.internal.script;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.route.TemplateFiles;
import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.spi.Project;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of {@code web} that are also globals. */
public final class ResponseFunctions {
    private static final Pattern CLIMBS = Pattern.compile("(^|[/\\\\])\\.\\.([/\\\\]|$)");

    private ResponseFunctions() {}

    @Builtin(name = "header", inRequest = InRequest.ONLY, doc = """
            Sets a response header, or one for each key if `name` is an object. It replaces an earlier value.
            Also `web.header`.""")
    public static boolean header(ScriptRun run, Object name, @Nullable Object value) {
        Answer answer = WebObject.of(run).response.answer;
        if (value != null) {
            answer.set(Header.checked(ScriptValues.text(name), ScriptValues.text(value)));
        } else if (name instanceof ScriptObject headers) {
            for (int i = 0; i < headers.size(); i++) {
                answer.set(Header.checked(headers.keyAt(i), ScriptValues.text(headers.valueAt(i))));
            }
        } else {
            throw new Fault("header() needs a name and a value, or one object");
        }
        return true;
    }

    @Builtin(
            name = "status_code",
            inRequest = InRequest.ONLY,
            doc = "Sets the response's status, from 200 to 999. Also `web.status_code`.")
    public static boolean statusCode(ScriptRun run, long code) {
        if (code < 200 || code > 999) {
            throw new Fault("status_code() needs a code between 200 and 999, found " + code);
        }
        WebObject.of(run).response.answer.setStatus((int) code);
        return true;
    }

    @Builtin(name = "redirect", inRequest = InRequest.ONLY, doc = """
            Sends the client to `url`, with status 302 unless the script sets another 3xx, and with no body. What a URL
            may not hold is percent-encoded. The script goes on, so follow it with `exit()`. Also `web.redirect`.""")
    public static boolean redirect(ScriptRun run, String url) {
        if (url.isEmpty()) {
            throw new Fault("redirect() needs a URL");
        }
        WebObject.of(run).response.redirect(url);
        return true;
    }

    @Builtin(name = "send_file", inRequest = InRequest.ONLY, permission = Permission.FS, doc = """
            Makes a file the response, with ranges and conditional requests. It refuses scripts, templates and a path
            with `..`. Also `web.send_file`.""")
    public static boolean sendFile(ScriptRun run, String path) {
        if (CLIMBS.matcher(path).find()) {
            throw new Fault("send_file() refuses a path with a '..' segment; start it with '@/' for the site's root");
        }
        Path file = run.files().checked(run.files().resolve(path), Project.Access.READ);
        if (isSource(file)) {
            throw new Fault("send_file() refuses scripts and templates, such as '"
                    + run.project().relative(file) + "'");
        }
        WebObject.of(run).response.sendFile(file);
        return true;
    }

    private static boolean isSource(Path file) {
        try {
            return Files.isRegularFile(file)
                    ? UrlPaths.isSource(file.toRealPath()) || TemplateFiles.isTemplate(file)
                    : UrlPaths.isSource(file);
        } catch (IOException e) {
            throw new Fault("send_file() cannot read the file: " + e, e);
        }
    }
}
