/** What scripts see: {@code db}, {@code mysql()}, {@code sqlite()}, {@code sql} and migrations. */
@NullMarked
package dev.bt.internal.lib.sql.db;

import org.jspecify.annotations.NullMarked;
