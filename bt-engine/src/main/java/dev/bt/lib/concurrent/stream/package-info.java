/** Streams and their producers. */
@NullMarked
package dev.bt.lib.concurrent.stream;

import org.jspecify.annotations.NullMarked;
