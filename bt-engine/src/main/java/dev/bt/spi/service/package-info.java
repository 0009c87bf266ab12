/** What only the command line can offer an engine, through {@link dev.bt.spi.ScriptRuntime#provide}. */
@NullMarked
package dev.bt.spi.service;

import org.jspecify.annotations.NullMarked;
