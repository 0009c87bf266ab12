/** Reading JSON. */
@NullMarked
package dev.bt.lib.json;

import org.jspecify.annotations.NullMarked;
