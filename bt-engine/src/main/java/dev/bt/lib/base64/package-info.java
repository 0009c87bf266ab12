/** Base64 of text and Bytes. */
@NullMarked
package dev.bt.lib.base64;

import org.jspecify.annotations.NullMarked;
