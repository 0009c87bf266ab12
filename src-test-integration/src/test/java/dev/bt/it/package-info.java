/** Tests of the whole product against real containers, servers and a browser. */
@NullMarked
package dev.bt.it;

import org.jspecify.annotations.NullMarked;
