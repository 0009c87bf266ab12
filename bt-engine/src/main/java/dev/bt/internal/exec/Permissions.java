package dev.bt.internal.exec;

import dev.bt.annot.Permission;
import dev.bt.spi.BadSetting;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The capabilities that the operator leaves to scripts. */
public final class Permissions {
    private final @Nullable Set<Permission> allow;
    private final Set<Permission> deny;
    private final AtomicLong denials = new AtomicLong();

    public Permissions(Settings settings) {
        allow = parse(EngineSettings.PERMISSION_ALLOW, settings.text(EngineSettings.PERMISSION_ALLOW));
        Set<Permission> denied = parse(EngineSettings.PERMISSION_DENY, settings.text(EngineSettings.PERMISSION_DENY));
        deny = denied == null ? Set.of() : denied;
    }

    /** Raises a fault unless the capability is usable. */
    public void require(Permission permission) {
        if (permission != Permission.NONE && !allows(permission)) {
            denials.incrementAndGet();
            throw new Fault(
                    "the permission '" + nameOf(permission) + (permission == Permission.MYSQL ? "' (or 'db')" : "'")
                            + " is denied by BT_PERMISSION_ALLOW or BT_PERMISSION_DENY");
        }
    }

    public boolean allows(Permission permission) {
        return isInAllowList(permission) && !isInDenyList(permission);
    }

    public boolean hasAllowList() {
        return allow != null;
    }

    /** True for every capability if there is no allow list. */
    public boolean isInAllowList(Permission permission) {
        return allow == null || allow.contains(permission);
    }

    public boolean isInDenyList(Permission permission) {
        return deny.contains(permission);
    }

    public long denials() {
        return denials.get();
    }

    public static String nameOf(Permission permission) {
        return permission.name().toLowerCase(Locale.ROOT);
    }

    /** The capabilities in a list of names, or null if it holds no name. */
    private static @Nullable Set<Permission> parse(Setting setting, @Nullable String list) {
        StringTokenizer names = new StringTokenizer(list == null ? "" : list, ",; \t\r\n");
        if (!names.hasMoreTokens()) {
            return null;
        }
        Set<Permission> permissions = EnumSet.noneOf(Permission.class);
        while (names.hasMoreTokens()) {
            String name = names.nextToken();
            if (name.equalsIgnoreCase("all")) {
                permissions.addAll(EnumSet.allOf(Permission.class));
            } else {
                permissions.add(named(name, setting));
            }
        }
        return permissions;
    }

    private static Permission named(String name, Setting setting) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "none" -> Permission.NONE;
            case "fs", "file", "files" -> Permission.FS;
            case "process", "proc" -> Permission.PROCESS;
            case "net", "network" -> Permission.NET;
            case "http", "reqwest" -> Permission.HTTP;
            case "mysql", "db", "database" -> Permission.MYSQL;
            case "device", "serial" -> Permission.DEVICE;
            case "env", "environment", "path" -> Permission.ENV;
            case "desktop", "app", "bt-app", "bt_app" -> Permission.DESKTOP;
            case "screen", "capture", "screenshot" -> Permission.SCREEN;
            case "ffi", "native" -> Permission.FFI;
            default ->
                throw new BadSetting(
                        setting.key() + " must list names among all, none, fs, process, net, http, db, mysql,"
                                + " device, env, desktop, screen and ffi, but holds '" + name + "'");
        };
    }
}
