/** Workers: lasting runtimes that take jobs from a queue. */
@NullMarked
package dev.bt.internal.lib.concurrent.worker;

import org.jspecify.annotations.NullMarked;
