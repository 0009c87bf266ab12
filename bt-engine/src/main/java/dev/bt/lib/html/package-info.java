/** The {@code html} module. */
@NullMarked
package dev.bt.lib.html;

import org.jspecify.annotations.NullMarked;
