/** What a run prints, and the marked strings that decide how a template escapes a value. */
@NullMarked
package dev.bt.internal.render;

import org.jspecify.annotations.NullMarked;
