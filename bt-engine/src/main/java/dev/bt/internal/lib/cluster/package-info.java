/** What the nodes of one site tell each other through Redis. */
@NullMarked
package dev.bt.internal.lib.cluster;

import org.jspecify.annotations.NullMarked;
