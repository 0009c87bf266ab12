/** What both class generators, for scripts and for built-ins, need of the JVM. */
@NullMarked
package dev.bt.internal.compile.jvm;

import org.jspecify.annotations.NullMarked;
