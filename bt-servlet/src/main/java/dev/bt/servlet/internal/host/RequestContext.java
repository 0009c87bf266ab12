package dev.bt.servlet.internal.host;

import dev.bt.engine.HostContext;

/** The host's context of one request, on its way from the container's thread to the script's. */
public record RequestContext(Framework.RequestState framework, HostContext.Captured hooks) {}
