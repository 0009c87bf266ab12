/** Tasks and their pool. */
@NullMarked
package dev.bt.lib.concurrent.task;

import org.jspecify.annotations.NullMarked;
