/** The MySQL client. */
@NullMarked
package dev.bt.lib.mysql;

import org.jspecify.annotations.NullMarked;
