/** The classes of a webapp that existed before BT was added to it. */
@NullMarked
package dev.bt.it.install.host;

import org.jspecify.annotations.NullMarked;
