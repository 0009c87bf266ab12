/** Background work and the rules for what a request may call, through real HTTP. */
@NullMarked
package dev.bt.it.concurrency;

import org.jspecify.annotations.NullMarked;
