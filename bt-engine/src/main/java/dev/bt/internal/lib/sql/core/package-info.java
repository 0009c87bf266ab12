/** What every SQL database shares: the builder, pools, transactions and cancellation. */
@NullMarked
package dev.bt.internal.lib.sql.core;

import org.jspecify.annotations.NullMarked;
