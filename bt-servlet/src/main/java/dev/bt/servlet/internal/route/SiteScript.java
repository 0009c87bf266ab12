package dev.bt.servlet.internal.route;

import dev.bt.spi.Project;
import java.nio.file.Path;

/** A file to run, with the project that it runs in. */
public record SiteScript(Project project, Path file) {}
