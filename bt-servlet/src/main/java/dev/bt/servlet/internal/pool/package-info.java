/** Admits requests to the workers and holds each to its deadline. */
@NullMarked
package dev.bt.servlet.internal.pool;

import org.jspecify.annotations.NullMarked;
