/** Publish and subscribe. */
@NullMarked
package dev.bt.lib.concurrent.topic;

import org.jspecify.annotations.NullMarked;
