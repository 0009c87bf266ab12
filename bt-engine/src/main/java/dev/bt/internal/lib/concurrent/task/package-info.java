/** Tasks and their pool. */
@NullMarked
package dev.bt.internal.lib.concurrent.task;

import org.jspecify.annotations.NullMarked;
