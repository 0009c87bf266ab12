/** The sample site, as a visitor meets it. */
@NullMarked
package dev.bt.it.sample;

import org.jspecify.annotations.NullMarked;
