/** Finding the files that code includes or renders, and rendering a template with data of its own. */
@NullMarked
package dev.bt.internal.exec.component;

import org.jspecify.annotations.NullMarked;
