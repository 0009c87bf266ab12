/** What the application around BT offers to its scripts. */
@NullMarked
package dev.bt.servlet.internal.host;

import org.jspecify.annotations.NullMarked;
