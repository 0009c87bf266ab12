/** Serves BT pages from a Jakarta Servlet webapp. Everything below {@code internal} may change without notice. */
@NullMarked
package dev.bt.servlet;

import org.jspecify.annotations.NullMarked;
