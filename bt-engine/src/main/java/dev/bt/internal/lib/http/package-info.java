/** The HTTP client, {@code reqwest}. */
@NullMarked
package dev.bt.internal.lib.http;

import org.jspecify.annotations.NullMarked;
