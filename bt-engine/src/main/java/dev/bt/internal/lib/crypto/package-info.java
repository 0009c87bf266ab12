/** Digests, message authentication, password hashes and secure random values. */
@NullMarked
package dev.bt.internal.lib.crypto;

import org.jspecify.annotations.NullMarked;
