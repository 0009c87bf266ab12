/** Any database with a JDBC driver. SQLite and PostgreSQL build on it. */
@NullMarked
package dev.bt.internal.lib.sql.jdbc;

import org.jspecify.annotations.NullMarked;
