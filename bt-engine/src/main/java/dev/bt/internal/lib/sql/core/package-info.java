/** How a script runs statements on any database: alone, in batches and in transactions. */
@NullMarked
package dev.bt.internal.lib.sql.core;

import org.jspecify.annotations.NullMarked;
