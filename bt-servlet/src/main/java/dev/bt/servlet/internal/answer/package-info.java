/** What a request is answered with, made without any servlet object and applied to one later. */
@NullMarked
package dev.bt.servlet.internal.answer;

import org.jspecify.annotations.NullMarked;
