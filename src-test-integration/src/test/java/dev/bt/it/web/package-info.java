/** Routing, requests, responses and operations, through real HTTP. */
@NullMarked
package dev.bt.it.web;

import org.jspecify.annotations.NullMarked;
