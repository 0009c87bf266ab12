package dev.bt.engine;

/**
 * Marks a class whose {@link dev.bt.annot.Builtin} members every engine on the class path offers to its scripts. Name
 * the class in {@code META-INF/services/dev.bt.engine.HostFunctions}, and give it a public constructor with no
 * parameters.
 */
public interface HostFunctions {}
