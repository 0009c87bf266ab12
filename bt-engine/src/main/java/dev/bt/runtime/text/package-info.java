/** The spelling of numbers and names, which needs nothing else of the runtime. */
@NullMarked
package dev.bt.runtime.text;

import org.jspecify.annotations.NullMarked;
