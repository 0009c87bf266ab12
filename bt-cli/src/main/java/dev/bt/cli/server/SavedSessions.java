package dev.bt.cli.server;

import dev.bt.servlet.BtFilter;
import dev.bt.servlet.internal.WebModule;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.RedisSite;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.apache.catalina.Context;
import org.apache.catalina.session.StandardManager;
import org.apache.tomcat.util.descriptor.web.FilterDef;

/** Has Tomcat keep a site's sessions in Redis, or else in {@code BT_DATA_DIR} while the server is down. */
final class SavedSessions {
    private SavedSessions() {}

    /** Call it once {@code web.xml} has been read, since that may name the folder. */
    static void keep(Context context) {
        Map<String, String> parameters = new HashMap<>();
        for (String name : context.findParameters()) {
            parameters.put(name, context.findParameter(name));
        }
        for (FilterDef filter : context.findFilterDefs()) {
            if (BtFilter.class.getName().equals(filter.getFilterClass())) {
                parameters.putAll(filter.getParameterMap());
            }
        }
        Settings settings = WebModule.ENGINE.settings(parameters, System.getenv());
        RedisSite shared = RedisSite.of(settings, context.getPath());
        if (shared != null) {
            RedisSessions.keep(context, shared);
            return;
        }
        String data = settings.text(EngineSettings.DATA_DIR);
        if (data == null) {
            return;
        }
        try {
            // No script or visitor reaches a WEB-INF, so none can read the ids or plant objects to be deserialized.
            Path folder =
                    Files.createDirectories(Path.of(data, "WEB-INF", "sessions").toAbsolutePath());
            if (Files.getFileStore(folder).supportsFileAttributeView("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            StandardManager manager = new StandardManager();
            manager.setPathname(folder.resolve("SESSIONS.ser").toString());
            context.setManager(manager);
        } catch (IOException | InvalidPathException e) {
            ScriptRuntime.log().log(Level.WARNING, "Sessions will not outlive this server: " + e);
        }
    }
}
