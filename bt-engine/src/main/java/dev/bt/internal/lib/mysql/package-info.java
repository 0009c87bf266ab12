/** The MySQL client. */
@NullMarked
package dev.bt.internal.lib.mysql;

import org.jspecify.annotations.NullMarked;
