/** Base64 of text and Bytes. */
@NullMarked
package dev.bt.internal.lib.base64;

import org.jspecify.annotations.NullMarked;
