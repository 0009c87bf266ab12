/** The settings of a webapp. */
@NullMarked
package dev.bt.servlet.internal.settings;

import org.jspecify.annotations.NullMarked;
