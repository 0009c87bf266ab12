/**
 * What compiled code calls: the meaning of each operator, written once. An {@code Object} followed by a {@code long} is
 * a pair (see {@link dev.bt.internal.value.Tag}). Each method keeps its common cases small, so that the JIT inlines them and,
 * knowing the tags at a call site, drops the rest.
 */
@NullMarked
package dev.bt.internal.exec.ops;

import org.jspecify.annotations.NullMarked;
