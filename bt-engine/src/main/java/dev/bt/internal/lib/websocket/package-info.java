/** The WebSocket protocol for {@code net}, on the library Java-WebSocket. It knows nothing of scripts. */
@NullMarked
package dev.bt.internal.lib.websocket;

import org.jspecify.annotations.NullMarked;
