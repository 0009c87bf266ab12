/** TCP and UDP sockets. */
@NullMarked
package dev.bt.internal.lib.net;

import org.jspecify.annotations.NullMarked;
