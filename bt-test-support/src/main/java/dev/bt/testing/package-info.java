/** What the tests of several modules share. */
@NullMarked
package dev.bt.testing;

import org.jspecify.annotations.NullMarked;
