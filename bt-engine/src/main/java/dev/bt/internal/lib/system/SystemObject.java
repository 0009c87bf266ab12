package dev.bt.internal.lib.system;

import static dev.bt.annot.Permission.ENV;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import dev.bt.internal.lib.jobs.JobList;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.Project;
import dev.bt.spi.Setting;
import dev.bt.spi.application.ApplicationSettings;
import dev.bt.spi.application.DataFolder;
import dev.bt.spi.service.Invocation;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The {@code BT} object. */
public final class SystemObject extends LibraryValue {
    @Builtin(name = "BT", doc = """
            Facts about the engine and the machine, with the constants `VERSION`, `NAME`, `OS`, `FAMILY`, `ARCH`, \
            `DEBUG`, `EXE_EXT`, `LIB_EXT`, `POINTER_WIDTH` and `THREADS`. `BT.args` is an array of the arguments that \
            follow the script's name in `bt run`, and is empty anywhere else.""", example = "print BT.NAME", prints = "bt")
    public static final SystemObject BT = new SystemObject();

    private static final int HIGHEST_STATUS = 255;
    private static final String NAME = "bt";
    private static final String VERSION =
            Objects.requireNonNullElse(SystemObject.class.getPackage().getImplementationVersion(), "unreleased");
    private static final String RUNTIME_ID =
            "bt-bt-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private static final List<String> FEATURES = List.of(
            "web", "desktop", "ffi", "net", "device", "mysql", "reqwest", "crypto", "fs", "process", "stats", "bytes",
            "modbus");

    private SystemObject() {}

    @Override
    public @Nullable Object property(String name) {
        return switch (name) {
            case "VERSION" -> VERSION;
            case "NAME" -> NAME;
            case "OS" -> Machine.OS;
            case "FAMILY" -> Machine.FAMILY;
            case "ARCH" -> Machine.ARCH;
            case "DEBUG" -> false;
            case "EXE_EXT" -> Machine.EXE_EXTENSION;
            case "LIB_EXT" -> Machine.LIBRARY_EXTENSION;
            case "POINTER_WIDTH" -> Machine.POINTER_WIDTH;
            case "THREADS" -> Machine.threads();
            case "args" -> arguments();
            default -> null;
        };
    }

    /** Each run has one array, so that a script can take arguments off it. */
    private record Arguments(BtArray values) {
        static Arguments of(Run run) {
            Invocation invocation = run.platform().startedService(Invocation.class);
            return new Arguments(BtArray.copyOf(invocation == null ? List.of() : invocation.arguments()));
        }
    }

    private static BtArray arguments() {
        Run run = Thread.currentThread() instanceof ScriptThread thread ? thread.running() : null;
        return run == null
                ? new BtArray()
                : run.resources().local(Arguments.class, Arguments::of).values();
    }

    @Builtin(
            name = "exit_status",
            inRequest = InRequest.REJECTED,
            rejection = "a page has no process of its own; use status_code() instead",
            doc = """
            Sets the status, from 0 to 255, with which `bt run` ends. The script goes on, and `exit()` ends it. \
            A script that fails ends with 1 in any case.""",
            example = "if BT.args.len() == 0 {\n    BT.exit_status(2)\n    exit('Name a file.')\n}")
    public void exitStatus(Run run, Object status) {
        if (!(status instanceof Long number) || number < 0 || number > HIGHEST_STATUS) {
            throw new Fault("exit_status() needs an Int from 0 to " + HIGHEST_STATUS + ", found "
                    + Values.typeName(status) + " " + Values.display(status));
        }
        Invocation invocation = run.platform().startedService(Invocation.class);
        if (invocation == null) {
            throw new Fault("exit_status() works only in a script that bt run has started");
        }
        invocation.setExitStatus(number.intValue());
    }

    @Builtin(name = "info", doc = """
            The constants under lower-case keys, with the working directory as `cwd` and the Java program that \
            runs the engine as `exe_name` and `exe_path`.""", example = "print BT.info().name", prints = "bt")
    public BtObject info() {
        String program = "java" + Machine.EXE_EXTENSION;
        return new BtObject()
                .put("version", VERSION)
                .put("name", NAME)
                .put("os", Machine.OS)
                .put("arch", Machine.ARCH)
                .put("family", Machine.FAMILY)
                .put("debug", false)
                .put("exe_name", program)
                .put("exe_ext", Machine.EXE_EXTENSION)
                .put("lib_ext", Machine.LIBRARY_EXTENSION)
                .put("pointer_width", Machine.POINTER_WIDTH)
                .put("threads", Machine.threads())
                .put("cwd", Project.text(Path.of("").toAbsolutePath()))
                .put("exe_path", Project.text(Path.of(System.getProperty("java.home", ""), "bin", program)));
    }

    @Builtin(
            name = "system",
            doc = "`{os, arch, family, threads}`.",
            example = "print BT.system().os == BT.OS",
            prints = "true")
    public BtObject system() {
        return new BtObject()
                .put("os", Machine.OS)
                .put("arch", Machine.ARCH)
                .put("family", Machine.FAMILY)
                .put("threads", Machine.threads());
    }

    @Builtin(
            name = "runtime",
            doc = "`{uptime, threads, start_time}`, with times in seconds since and at the engine's start.",
            example = "print BT.runtime().uptime >= 0",
            prints = "true")
    public BtObject runtime(Run run) {
        return StatsReport.runtime(run.platform());
    }

    @Builtin(
            name = "runtime_id",
            doc = "A random name that stays the same until a restart.",
            example = "print BT.runtime_id().len()",
            prints = "22")
    public String runtimeId() {
        return RUNTIME_ID;
    }

    @Builtin(name = "features", doc = """
            A Bool for each part of the library. `desktop` and `ffi` are `false`, and so are `device` and `mysql` \
            without their driver's jar. Permissions play no part.""", example = "print BT.features().ffi", prints = "false")
    public BtObject features() {
        BtObject features = new BtObject();
        for (String feature : FEATURES) {
            features.put(feature, has(feature));
        }
        return features;
    }

    @Builtin(
            name = "has",
            doc = "One entry of `features()`, in any letter case.",
            example = "print BT.has('FS')",
            prints = "true")
    public boolean has(@Default("") String feature) {
        String name = feature.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "desktop", "ffi" -> false;
            case "device" -> isOnClassPath("/com/fazecast/jSerialComm/SerialPort.class");
            case "mysql" -> isOnClassPath("/com/mysql/cj/jdbc/Driver.class");
            default -> FEATURES.contains(name);
        };
    }

    private static boolean isOnClassPath(String resource) {
        return SystemObject.class.getResource(resource) != null;
    }

    @Builtin(name = "stats", doc = """
            The engine's counters and the settings in force, in the sections `io`, `task`, `timer`, `net`, `http`, \
            `mysql`, `bytes`, `ffi`, `cache` and `permission`.""", example = "print BT.stats().io.config.default_timeout_ms", prints = "30000")
    public BtObject stats(Run run) {
        return StatsReport.of(run.platform());
    }

    @Builtin(
            name = "jobs",
            permission = Permission.MYSQL,
            inRequest = InRequest.LIMITED,
            doc = """
            The site's jobs that have not succeeded, each `{id, status, time, file, data, attempts, error}`. `status` is \
            `waiting`, `running` or `failed`.""",
            example = "for job in BT.jobs() { println [job.file, job.status, job.error] }")
    public BtArray jobs(Run run) {
        return JobList.all(run);
    }

    @Builtin(
            name = "retry_job",
            permission = Permission.MYSQL,
            inRequest = InRequest.LIMITED,
            doc = "Starts a failed job again, with all its attempts, and tells whether there was one with that id.")
    public boolean retryJob(Run run, String id) {
        return JobList.retry(run, id);
    }

    @Builtin(
            name = "delete_job",
            permission = Permission.MYSQL,
            inRequest = InRequest.LIMITED,
            doc = "Deletes a waiting or failed job, and tells whether there was one with that id.")
    public boolean deleteJob(Run run, String id) {
        return JobList.delete(run, id);
    }

    @Builtin(name = "data_dir", doc = """
            The folder for files that must outlive a redeploy, which `BT_DATA_DIR` names. Without that setting, \
            `bt run` and `bt serve` use the project's folder `.data`, and in a container the call is a fault. The \
            folder is made if it is missing.""")
    public String dataDir(Run run) {
        DataFolder folder = DataFolder.of(run.settings(), run.project());
        if (folder == null) {
            throw new Fault("data_dir() needs the setting BT_DATA_DIR, which names a writable folder."
                    + " A folder inside the webapp would be erased by the next redeploy");
        }
        try {
            return Project.text(folder.create());
        } catch (IOException e) {
            throw new Fault("the folder " + folder.path() + " cannot be made; set BT_DATA_DIR to a writable folder");
        }
    }

    @Builtin(
            name = "has_setting",
            doc = "Whether that setting, such as `BT_DATA_DIR`, has another value than its default.",
            example = "print BT.has_setting('BT_MYSQL_URL')",
            prints = "false")
    public boolean hasSetting(Run run, String name) {
        for (Setting setting : run.settings().known()) {
            if (setting.key().equals(name)) {
                return !run.settings().isDefault(setting);
            }
        }
        throw new Fault("'" + name + "' is not a setting");
    }

    @Builtin(
            name = "env",
            permission = ENV,
            doc = "An environment variable, or `empty`.",
            example = "print BT.env('NO_SUCH_NAME')",
            prints = "empty")
    public @Nullable String env(Run run, String name) {
        return environment(run).get(Environment.checkedName(name));
    }

    @Builtin(
            name = "setting",
            permission = ENV,
            doc = """
            A setting of the application, as text: its `context-param`, its Spring Boot property, or else the \
            environment variable of that name. If there is none, it gives `otherwise`.""",
            example = "print BT.setting('shop.currency', 'EUR')",
            prints = "EUR")
    public Object setting(Run run, String name, @Default(Default.EMPTY) Object otherwise) {
        ApplicationSettings application = run.platform().startedService(ApplicationSettings.class);
        String value = application == null ? null : application.get(name);
        return Objects.requireNonNullElse(
                value != null ? value : environment(run).get(name), otherwise);
    }

    @Builtin(
            name = "has_env",
            permission = ENV,
            doc = "Whether the variable is set, even to `''`.",
            example = "print BT.has_env('NO_SUCH_NAME')",
            prints = "false")
    public boolean hasEnv(Run run, String name) {
        return env(run, name) != null;
    }

    @Builtin(
            name = "set_env",
            permission = ENV,
            doc = """
            Sets a variable for all scripts of this engine and their child processes, and gives its previous value. \
            The `BT_` settings do not change.""",
            example = "BT.set_env('FRUIT', 'fig')\nprint BT.env('FRUIT')",
            prints = "fig")
    public @Nullable String setEnv(Run run, String name, @Default("") String value) {
        return environment(run).set(name, value);
    }

    @Builtin(
            name = "remove_env",
            permission = ENV,
            doc = "Hides a variable in the same way, and gives its previous value.",
            example = "BT.set_env('FRUIT', 'fig')\nprint BT.remove_env('FRUIT')",
            prints = "fig")
    public @Nullable String removeEnv(Run run, String name) {
        return environment(run).set(name, null);
    }

    @Builtin(
            name = "envs",
            permission = ENV,
            doc = "All environment variables, as a new Object.",
            example = "BT.set_env('FRUIT', 'fig')\nprint BT.envs().FRUIT",
            prints = "fig")
    public BtObject envs(Run run) {
        BtObject variables = new BtObject();
        environment(run).variables(true).forEach(variables::put);
        return variables;
    }

    @Builtin(
            name = "path_entries",
            permission = ENV,
            doc = "The folders of `PATH`.",
            example = "BT.set_env('PATH', '/bin')\nprint BT.path_entries()",
            prints = "[\"/bin\"]")
    public BtArray pathEntries(Run run) {
        return BtArray.copyOf(environment(run).path());
    }

    @Builtin(
            name = "add_path",
            permission = ENV,
            doc = """
            Adds a folder to the end of `PATH`, or to its front if `mode` is `prepend`. Gives `false` if it was \
            there already.""",
            example = "BT.add_path('tools')\nprint BT.add_path('tools')",
            prints = "false")
    public boolean addPath(Run run, String folder, @Default("append") String mode) {
        if (!mode.isEmpty() && !mode.equals("append") && !mode.equals("prepend")) {
            throw new Fault("add_path() has no mode '" + mode + "'; use append or prepend");
        }
        String entry = Project.text(run.files().resolve(folder));
        if (entry.contains(File.pathSeparator)) {
            throw new Fault("a folder in PATH cannot hold '" + File.pathSeparator + "', found '" + folder + "'");
        }
        return environment(run).addPath(entry, mode.equals("prepend"));
    }

    @Builtin(
            name = "remove_path",
            permission = ENV,
            doc = "Takes a folder out of `PATH`, and tells whether it was there.",
            example = "BT.add_path('tools')\nprint BT.remove_path('tools')",
            prints = "true")
    public boolean removePath(Run run, String folder) {
        return environment(run).removePath(Project.text(run.files().resolve(folder)));
    }

    @Builtin(
            name = "has_path",
            permission = ENV,
            doc = "Whether `PATH` holds the folder.",
            example = "print BT.has_path('no-such-tools')",
            prints = "false")
    public boolean hasPath(Run run, String folder) {
        return environment(run).hasPath(Project.text(run.files().resolve(folder)));
    }

    private static Environment environment(Run run) {
        return Environment.of(run.platform());
    }

    @Override
    public String typeName() {
        return "BT";
    }

    @Override
    public String text() {
        return "BT";
    }

    @Override
    public UnknownName unknownName() {
        return UnknownName.EMPTY;
    }
}
