/** The ways to install BT, in containers that run as processes of their own. */
@NullMarked
package dev.bt.it.install;

import org.jspecify.annotations.NullMarked;
