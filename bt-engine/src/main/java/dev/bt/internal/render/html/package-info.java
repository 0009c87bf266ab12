/** Follows HTML as a browser would read it, to tell how a value must be written at each point of a page. */
@NullMarked
package dev.bt.internal.render.html;

import org.jspecify.annotations.NullMarked;
