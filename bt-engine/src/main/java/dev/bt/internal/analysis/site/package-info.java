/** What is known of a whole site before it runs: its files, how they load each other, and the types of values. */
@NullMarked
package dev.bt.internal.analysis.site;

import org.jspecify.annotations.NullMarked;
