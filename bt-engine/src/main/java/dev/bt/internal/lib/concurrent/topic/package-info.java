/** Publish and subscribe. */
@NullMarked
package dev.bt.internal.lib.concurrent.topic;

import org.jspecify.annotations.NullMarked;
