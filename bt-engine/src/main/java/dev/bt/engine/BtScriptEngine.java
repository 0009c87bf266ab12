package dev.bt.engine;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import javax.script.AbstractScriptEngine;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.SimpleBindings;
import org.jspecify.annotations.Nullable;

/** An {@link Engine} behind the interfaces of JSR 223. Each evaluation is a run of its own. */
final class BtScriptEngine extends AbstractScriptEngine implements Compilable, AutoCloseable {
    private final ScriptEngineFactory factory;
    private final Engine engine = Engine.builder().build();

    BtScriptEngine(ScriptEngineFactory factory) {
        this.factory = factory;
    }

    @Override
    public @Nullable Object eval(String source, ScriptContext context) throws javax.script.ScriptException {
        return compile(source, context).eval(context);
    }

    @Override
    public @Nullable Object eval(Reader source, ScriptContext context) throws javax.script.ScriptException {
        return eval(textOf(source), context);
    }

    @Override
    public CompiledScript compile(Reader source) throws javax.script.ScriptException {
        return compile(textOf(source));
    }

    @Override
    public CompiledScript compile(String source) throws javax.script.ScriptException {
        return compile(source, getContext());
    }

    private CompiledScript compile(String source, ScriptContext context) throws javax.script.ScriptException {
        try {
            return new Compiled(
                    context.getAttribute(FILENAME) instanceof String name
                            ? engine.compile(name, source)
                            : engine.compile(source));
        } catch (ScriptException e) {
            throw translated(e);
        }
    }

    private static String textOf(Reader source) throws javax.script.ScriptException {
        StringWriter text = new StringWriter();
        try {
            source.transferTo(text);
        } catch (IOException e) {
            throw new javax.script.ScriptException(e);
        }
        return text.toString();
    }

    private static javax.script.ScriptException translated(ScriptException failure) {
        javax.script.ScriptException translated = new javax.script.ScriptException(
                failure.reason(), failure.file(), failure.line() == 0 ? -1 : failure.line());
        translated.initCause(failure);
        return translated;
    }

    @Override
    public Bindings createBindings() {
        return new SimpleBindings();
    }

    @Override
    public ScriptEngineFactory getFactory() {
        return factory;
    }

    @Override
    public void close() {
        engine.close();
    }

    private final class Compiled extends CompiledScript {
        private final Script script;

        Compiled(Script script) {
            this.script = script;
        }

        @Override
        public @Nullable Object eval(ScriptContext context) throws javax.script.ScriptException {
            BoundGlobals globals = new BoundGlobals(context);
            try {
                Result result = script.run(globals.variables(), globals.deadline(), globals::noteChanges);
                globals.storeChanges();
                Writer output = context.getWriter();
                if (output != null && !result.output().isEmpty()) {
                    output.append(result.output()).flush();
                }
                return result.value();
            } catch (ScriptException e) {
                throw translated(e);
            } catch (IOException e) {
                throw new javax.script.ScriptException(e);
            }
        }

        @Override
        public ScriptEngine getEngine() {
            return BtScriptEngine.this;
        }
    }
}
