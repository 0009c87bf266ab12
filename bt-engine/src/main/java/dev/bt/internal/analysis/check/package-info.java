/** The checks behind {@code bt check}. */
@NullMarked
package dev.bt.internal.analysis.check;

import org.jspecify.annotations.NullMarked;
