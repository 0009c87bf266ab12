package dev.bt.it.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A webapp in terms of JDK types, so that it can cross into a container's class loader.
 *
 * @param tuning is given Tomcat's context before it starts
 */
public record Deployment(
        Path root,
        Path work,
        String contextPath,
        Map<String, String> settings,
        List<String> functionClasses,
        List<String> initializerClasses,
        Consumer<Object> tuning) {}
