/** What scripts may see of the host's classes. */
@NullMarked
package dev.bt.internal.host.type;

import org.jspecify.annotations.NullMarked;
