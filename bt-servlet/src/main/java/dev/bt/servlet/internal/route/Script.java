package dev.bt.servlet.internal.route;

import dev.bt.runtime.Project;
import java.nio.file.Path;

/** A file to run, with the project that it runs in. */
public record Script(Project project, Path file) {}
