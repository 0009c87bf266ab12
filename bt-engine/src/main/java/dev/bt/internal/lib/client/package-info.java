/** What the HTTP and MySQL clients have in common: timed calls, pools and parallel work. */
@NullMarked
package dev.bt.internal.lib.client;

import org.jspecify.annotations.NullMarked;
