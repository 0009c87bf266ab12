/** Serial ports, on real pseudo-terminals. */
@NullMarked
package dev.bt.it.device;

import org.jspecify.annotations.NullMarked;
