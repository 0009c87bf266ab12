/** What can be told from the text of SQL, without a server. */
@NullMarked
package dev.bt.internal.lib.sql.text;

import org.jspecify.annotations.NullMarked;
