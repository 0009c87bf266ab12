package dev.bt.spi.service;

import dev.bt.spi.ScriptFiles;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.ScriptObject;

/**
 * Serves {@code net.listen({type: 'web'})}. The engine has no web server; a host that has one offers it with
 * {@link ScriptRuntime#provide} before it runs a script.
 */
public interface WebListener {
    /** A listening web server. It keeps the script's event loop alive, and is closed with the run at the latest. */
    interface Server {
        /** What it has bound, as {@code host:port}. */
        String address();

        /** Stops serving. It is called once. */
        void close();
    }

    /**
     * Binds the port and announces it on the run's output.
     *
     * @param config the argument of {@code net.listen}, whose paths {@link ScriptFiles#resolve} understands
     */
    Server listen(ScriptObject config, ScriptRun run);
}
