package dev.bt.engine.internal;

import dev.bt.compile.Compiler;
import dev.bt.compile.builtin.BuiltinTable;
import dev.bt.lib.ClientLibrary;
import dev.bt.lib.ConcurrencyLibrary;
import dev.bt.lib.CoreLibrary;
import dev.bt.lib.ModuleLibrary;
import dev.bt.lib.SystemLibrary;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Loader;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Run;
import dev.bt.runtime.Settings;
import dev.bt.runtime.Unit;
import dev.bt.syntax.Parser;
import dev.bt.syntax.Source;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes the {@link Platform} of one engine. */
public final class Wiring {
    private Wiring() {}

    /** @param moreBuiltins classes with built-ins beyond the standard library */
    public static Platform platform(
            Settings settings, Map<String, String> environment, List<Class<?>> moreBuiltins, PrintStream console) {
        List<Class<?>> classes = new ArrayList<>(CoreLibrary.CLASSES);
        classes.addAll(ModuleLibrary.CLASSES);
        classes.addAll(ConcurrencyLibrary.CLASSES);
        classes.addAll(SystemLibrary.CLASSES);
        classes.addAll(ClientLibrary.CLASSES);
        classes.addAll(moreBuiltins);
        return new Platform(settings, environment, new BuiltinTable(classes), new Uncached(), console);
    }

    private static final class Uncached implements Loader, Compiler.Regexes {
        @Override
        public Unit file(Path file, Run run) {
            String name = run.project().relative(file);
            try {
                return new Compiler(this).compile(Parser.parseFile(Source.decode(name, Files.readAllBytes(file))));
            } catch (IOException e) {
                throw new Fault("cannot read " + name, e);
            }
        }

        @Override
        public Unit eval(String source, Run run) {
            return new Compiler(this).compile(Parser.parseEval(Source.of("eval", source)));
        }

        @Override
        public Object of(String source, String flags) {
            throw new Fault("regular expressions are not wired in yet");
        }
    }
}
