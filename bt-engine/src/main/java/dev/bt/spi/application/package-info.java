/** The services through which scripts reach the host's application. */
@NullMarked
package dev.bt.spi.application;

import org.jspecify.annotations.NullMarked;
