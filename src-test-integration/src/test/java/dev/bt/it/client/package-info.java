/** The HTTP and MySQL clients, against real servers. */
@NullMarked
package dev.bt.it.client;

import org.jspecify.annotations.NullMarked;
