package dev.bt.spi.tools;

import java.util.List;
import java.util.Set;

/**
 * What the tools must know beyond the built-ins of an engine.
 *
 * @param testBuiltins those of the engine's classes whose built-ins only tests have
 * @param hostNames globals and functions that the host is known to define
 */
public record ToolSetup(List<GlobalObject> objects, List<Class<?>> testBuiltins, Set<String> hostNames) {}
