/** The built-ins. Each area lists its classes here, the most used first, since a name is searched for in that order. */
@NullMarked
package dev.bt.internal.lib;

import org.jspecify.annotations.NullMarked;
