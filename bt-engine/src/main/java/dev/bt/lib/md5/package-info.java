/** MD5 checksums. */
@NullMarked
package dev.bt.lib.md5;

import org.jspecify.annotations.NullMarked;
