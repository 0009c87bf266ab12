/** The dialect of MySQL and MariaDB, and {@code mysql()}. */
@NullMarked
package dev.bt.internal.lib.sql.mysql;

import org.jspecify.annotations.NullMarked;
