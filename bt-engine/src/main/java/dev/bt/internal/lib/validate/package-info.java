/** {@code validate}: checks and converts what a visitor has sent. */
@NullMarked
package dev.bt.internal.lib.validate;

import org.jspecify.annotations.NullMarked;
