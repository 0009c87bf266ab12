package dev.bt.servlet.internal.request;

import java.nio.file.Path;

/**
 * A file that a form carried.
 *
 * @param field the name of the form's field
 * @param filename the client's name for it, without its folders and control characters
 */
public record Upload(String field, String filename, String type, long size, Path path) {}
