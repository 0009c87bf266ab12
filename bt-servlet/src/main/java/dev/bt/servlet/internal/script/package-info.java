/** Runs a request's script, and is the {@code web} object that the script sees. */
@NullMarked
package dev.bt.servlet.internal.script;

import org.jspecify.annotations.NullMarked;
