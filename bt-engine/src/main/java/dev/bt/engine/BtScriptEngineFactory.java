package dev.bt.engine;

import java.util.List;
import java.util.Objects;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import org.jspecify.annotations.Nullable;

/** Offers BT to {@code javax.script} under the name {@code bt}. Its engines are {@code Compilable} and {@code AutoCloseable}. */
public final class BtScriptEngineFactory implements ScriptEngineFactory {
    private static final String NAME = "bt";

    /** For {@code ScriptEngineManager}. */
    public BtScriptEngineFactory() {}

    @Override
    public ScriptEngine getScriptEngine() {
        return new BtScriptEngine(this);
    }

    @Override
    public String getEngineName() {
        return "BT for Jakarta Servlet";
    }

    @Override
    public String getEngineVersion() {
        return Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unreleased");
    }

    @Override
    public List<String> getExtensions() {
        return List.of(NAME);
    }

    @Override
    public List<String> getMimeTypes() {
        return List.of("text/x-bt");
    }

    @Override
    public List<String> getNames() {
        return List.of(NAME, getLanguageName());
    }

    @Override
    public String getLanguageName() {
        return "BT";
    }

    @Override
    public String getLanguageVersion() {
        return getEngineVersion();
    }

    @Override
    public @Nullable Object getParameter(String key) {
        return switch (key) {
            case ScriptEngine.ENGINE -> getEngineName();
            case ScriptEngine.ENGINE_VERSION -> getEngineVersion();
            case ScriptEngine.NAME -> NAME;
            case ScriptEngine.LANGUAGE -> getLanguageName();
            case ScriptEngine.LANGUAGE_VERSION -> getLanguageVersion();
            case "THREADING" -> "MULTITHREADED";
            default -> null;
        };
    }

    @Override
    public String getMethodCallSyntax(String object, String method, String... arguments) {
        return object + "." + method + "(" + String.join(", ", arguments) + ")";
    }

    @Override
    public String getOutputStatement(String text) {
        return "print '"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }

    @Override
    public String getProgram(String... statements) {
        return String.join(";\n", statements);
    }
}
