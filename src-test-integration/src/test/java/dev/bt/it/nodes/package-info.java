/** Sites that run on more than one node. */
@NullMarked
package dev.bt.it.nodes;

import org.jspecify.annotations.NullMarked;
