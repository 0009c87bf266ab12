/** MD5 checksums. */
@NullMarked
package dev.bt.internal.lib.md5;

import org.jspecify.annotations.NullMarked;
