/** What an operator can see of a webapp: JMX, {@code BT.stats()} and the log. */
@NullMarked
package dev.bt.servlet.internal.monitor;

import org.jspecify.annotations.NullMarked;
