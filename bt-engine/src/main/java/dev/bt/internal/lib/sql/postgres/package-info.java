/** PostgreSQL, through pgJDBC. */
@NullMarked
package dev.bt.internal.lib.sql.postgres;

import org.jspecify.annotations.NullMarked;
