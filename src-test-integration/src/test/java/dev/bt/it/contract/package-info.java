/** The pool, the deadline and slow clients, through real HTTP. */
@NullMarked
package dev.bt.it.contract;

import org.jspecify.annotations.NullMarked;
