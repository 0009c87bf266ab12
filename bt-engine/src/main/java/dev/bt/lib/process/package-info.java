/** Child processes. */
@NullMarked
package dev.bt.lib.process;

import org.jspecify.annotations.NullMarked;
