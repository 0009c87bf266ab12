/** What a kind of database implements, and the helpers that several of them share. */
@NullMarked
package dev.bt.internal.lib.sql.dialect;

import org.jspecify.annotations.NullMarked;
