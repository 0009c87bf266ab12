/** Puts a webapp's parts together. A request flows route, snapshot, admit, run, answer. */
@NullMarked
package dev.bt.servlet.internal;

import org.jspecify.annotations.NullMarked;
