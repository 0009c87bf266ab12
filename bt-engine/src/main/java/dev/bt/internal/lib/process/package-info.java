/** Child processes. */
@NullMarked
package dev.bt.internal.lib.process;

import org.jspecify.annotations.NullMarked;
