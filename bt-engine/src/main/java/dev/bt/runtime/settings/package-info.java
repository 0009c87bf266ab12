/** An engine's settings, with their defaults and ranges. */
@NullMarked
package dev.bt.runtime.settings;

import org.jspecify.annotations.NullMarked;
