/** The bounds on time and memory that every siteContext of a request shares. */
@NullMarked
package dev.bt.servlet.internal.limit;

import org.jspecify.annotations.NullMarked;
