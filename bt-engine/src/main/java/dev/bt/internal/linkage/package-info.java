/** The operations that compiled code asks of the runtime. Both sides name them, so this depends on neither. */
@NullMarked
package dev.bt.internal.linkage;

import org.jspecify.annotations.NullMarked;
