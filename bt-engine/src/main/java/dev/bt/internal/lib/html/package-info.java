/** The {@code html} module. */
@NullMarked
package dev.bt.internal.lib.html;

import org.jspecify.annotations.NullMarked;
