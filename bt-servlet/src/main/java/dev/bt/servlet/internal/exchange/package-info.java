/** The only code that holds a servlet request or response beyond routing: it reads, waits and writes. */
@NullMarked
package dev.bt.servlet.internal.exchange;

import org.jspecify.annotations.NullMarked;
