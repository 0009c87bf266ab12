/** Copies what a client sent out of the container's objects, and parses it. */
@NullMarked
package dev.bt.servlet.internal.request;

import org.jspecify.annotations.NullMarked;
