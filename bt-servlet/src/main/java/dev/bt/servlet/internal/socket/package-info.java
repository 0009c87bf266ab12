/** The WebSockets that pages accept with {@code web.socket}. */
@NullMarked
package dev.bt.servlet.internal.socket;

import org.jspecify.annotations.NullMarked;
