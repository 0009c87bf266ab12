/**
 * What the servlet, the command line and library modules build on: starting a run, its output, its deadline and waits,
 * and modules with their own settings and built-ins. It may change in any release.
 */
@NullMarked
package dev.bt.spi;

import org.jspecify.annotations.NullMarked;
