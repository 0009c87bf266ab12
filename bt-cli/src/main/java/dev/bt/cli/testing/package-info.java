/** {@code bt test}, and the built-ins of test files. */
@NullMarked
package dev.bt.cli.testing;

import org.jspecify.annotations.NullMarked;
