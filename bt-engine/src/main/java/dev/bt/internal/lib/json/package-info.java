/** Reading JSON. */
@NullMarked
package dev.bt.internal.lib.json;

import org.jspecify.annotations.NullMarked;
