package dev.bt.engine;

import dev.bt.internal.exec.Run;
import dev.bt.internal.host.call.HostObject;
import dev.bt.internal.host.view.JavaView;
import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.FunctionValue;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.script.Bindings;
import javax.script.ScriptContext;
import org.jspecify.annotations.Nullable;

/** The globals of one JSR 223 evaluation: they come from its bindings, and the data among them goes back there. */
final class BoundGlobals {
    private static final String TIMEOUT = "dev.bt.timeout";
    private static final String OBJECT = "dev.bt.object.";

    private final ScriptContext context;
    private final Map<String, Object> variables = new LinkedHashMap<>();

    private final Map<String, @Nullable Object> changes = new LinkedHashMap<>();

    BoundGlobals(ScriptContext context) {
        this.context = context;
        for (int scope : List.of(ScriptContext.GLOBAL_SCOPE, ScriptContext.ENGINE_SCOPE)) {
            Bindings bindings = context.getBindings(scope);
            if (bindings != null) {
                bindings.forEach(this::bind);
            }
        }
    }

    /** To bind an object is to name it, so its methods can be called. */
    private void bind(String key, @Nullable Object data) {
        if (key.startsWith(OBJECT) && data != null) {
            variables.put(key.substring(OBJECT.length()), new HostObject(data));
        } else if (!key.contains(".")) {
            Object value = Host.toScript(data);
            variables.put(key, value instanceof JavaView view ? new HostObject(view.target()) : value);
        }
    }

    Map<String, Object> variables() {
        return variables;
    }

    Deadline deadline() {
        return context.getAttribute(TIMEOUT) instanceof Duration timeout
                ? Script.deadlineAfter(timeout)
                : Deadline.none();
    }

    void noteChanges(Run run) {
        for (String name : run.globals().names()) {
            Object value = Objects.requireNonNull(run.globals().get(name));
            if (!value.equals(variables.get(name)) && !(value instanceof FunctionValue || value instanceof BtClass)) {
                noteChange(name, value);
            }
        }
    }

    private void noteChange(String name, Object value) {
        try {
            changes.put(name, ScriptToJava.copy(value));
        } catch (Cancelled stopped) {
            throw stopped;
        } catch (Fault cyclic) {
            // Like a function, it has no form in Java, and a script may well use one on its way to a result.
        }
    }

    void storeChanges() {
        context.getBindings(ScriptContext.ENGINE_SCOPE).putAll(changes);
    }
}
