/** The value of {@code sql`...`}, which compiled code makes and the database library reads. */
@NullMarked
package dev.bt.internal.exec.sql;

import org.jspecify.annotations.NullMarked;
