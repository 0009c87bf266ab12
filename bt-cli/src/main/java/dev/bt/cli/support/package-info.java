/** What the commands share. */
@NullMarked
package dev.bt.cli.support;

import org.jspecify.annotations.NullMarked;
