/** Starts sites on real containers, and visits them as a client, a bare socket or a browser. */
@NullMarked
package dev.bt.it.harness;

import org.jspecify.annotations.NullMarked;
