/** Serial ports. Only {@code SerialLine} touches jSerialComm, which is optional. */
@NullMarked
package dev.bt.internal.lib.device;

import org.jspecify.annotations.NullMarked;
