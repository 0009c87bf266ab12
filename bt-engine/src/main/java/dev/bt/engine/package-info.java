/** The API for running BT scripts from Java; start at {@link dev.bt.engine.Engine}. */
@NullMarked
package dev.bt.engine;

import org.jspecify.annotations.NullMarked;
