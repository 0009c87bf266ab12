/** Our part of a visitor's session: what a request sees of it, how it is stored, and how parallel changes merge. */
@NullMarked
package dev.bt.servlet.internal.session;

import org.jspecify.annotations.NullMarked;
