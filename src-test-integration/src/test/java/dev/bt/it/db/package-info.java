/** Tests of {@code db} on each database. */
@NullMarked
package dev.bt.it.db;

import org.jspecify.annotations.NullMarked;
