/** Decides which script a URL runs, which files are published and which paths scripts reach. */
@NullMarked
package dev.bt.servlet.internal.route;

import org.jspecify.annotations.NullMarked;
