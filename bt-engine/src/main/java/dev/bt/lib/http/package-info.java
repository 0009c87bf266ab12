/** The HTTP client, {@code reqwest}. */
@NullMarked
package dev.bt.lib.http;

import org.jspecify.annotations.NullMarked;
