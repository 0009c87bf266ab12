/** Embedded Tomcat, for {@code bt serve} and for a script's {@code net.listen}. Internal. */
@NullMarked
package dev.bt.cli.server;

import org.jspecify.annotations.NullMarked;
