package dev.bt.cli.lsp;

import dev.bt.cli.check.HostNames;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bt lsp}. It names no class of the protocol's library, so that other commands load none. */
@Command(name = "lsp", description = "Run the language server for an editor, on standard input and output.")
public final class LspCommand implements Callable<Integer> {
    @Mixin
    HostNames host = new HostNames();

    /** Some editors always pass it. */
    @Option(names = "--stdio", hidden = true)
    boolean stdio;

    @Override
    public Integer call() {
        return BtLanguageServer.serve(System.in, System.out, host.names);
    }
}
