package dev.bt.internal.syntax;

/**
 * Where a node lies, as offsets in {@link Source#text()}. It covers the node's children, but not parentheses around it.
 *
 * @param at what an error about the node points at, such as its operator
 * @param end the offset after its last character
 */
public record Span(int start, int at, int end) {}
