/** TCP and UDP sockets. */
@NullMarked
package dev.bt.lib.net;

import org.jspecify.annotations.NullMarked;
