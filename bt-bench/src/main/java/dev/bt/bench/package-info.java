/** Measures BT beside its peers. */
@NullMarked
package dev.bt.bench;

import org.jspecify.annotations.NullMarked;
