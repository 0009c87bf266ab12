/** Where connections come from, and how one is used under a deadline and given back clean. */
@NullMarked
package dev.bt.internal.lib.sql.pool;

import org.jspecify.annotations.NullMarked;
