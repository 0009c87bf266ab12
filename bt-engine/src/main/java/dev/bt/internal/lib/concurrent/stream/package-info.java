/** Streams and their producers. */
@NullMarked
package dev.bt.internal.lib.concurrent.stream;

import org.jspecify.annotations.NullMarked;
