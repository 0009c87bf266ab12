/** The language server. */
@NullMarked
package dev.bt.cli.lsp;

import org.jspecify.annotations.NullMarked;
