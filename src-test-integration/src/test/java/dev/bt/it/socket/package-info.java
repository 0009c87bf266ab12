@NullMarked
package dev.bt.it.socket;

import org.jspecify.annotations.NullMarked;
