/** SQLite, through sqlite-jdbc. */
@NullMarked
package dev.bt.internal.lib.sql.sqlite;

import org.jspecify.annotations.NullMarked;
