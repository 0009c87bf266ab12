package dev.bt.cli.lsp;

import dev.bt.cli.check.ToolEngine;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.FileChecker;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** One editor's session, from {@code initialize} to {@code exit}. */
final class BtLanguageServer implements LanguageServer {
    private final OpenDocuments documents;
    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private volatile boolean isShutDown;

    private BtLanguageServer(OpenDocuments documents) {
        this.documents = documents;
    }

    /** Serves until the editor says {@code exit} or goes away, and gives the exit status. */
    static int serve(InputStream in, OutputStream out, List<String> hostNames) {
        try (ScriptRuntime runtime = ToolEngine.start()) {
            // The analysis is for one thread, and deeply nested source needs the stack of a script's.
            ExecutorService analysis = Executors.newSingleThreadExecutor(work -> runtime.newThread("bt-lsp", work));
            ExecutorService reader = Executors.newSingleThreadExecutor();
            try {
                OpenDocuments documents =
                        new OpenDocuments(new FileChecker(runtime, ToolEngine.setup(hostNames)).forEditor(), analysis);
                BtLanguageServer server = new BtLanguageServer(documents);
                Launcher<LanguageClient> launcher =
                        LSPLauncher.createServerLauncher(server, in, out, reader, messages -> messages);
                documents.connect(launcher.getRemoteProxy());
                Future<?> unused = launcher.startListening();
                // The reader's one thread gets to this when the input has ended.
                reader.execute(server::exit);
                return server.exitStatus.join();
            } finally {
                analysis.shutdownNow();
                reader.shutdownNow();
            }
        }
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        documents.addFolders(Objects.requireNonNullElse(params.getWorkspaceFolders(), List.of()));
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(true);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(sync);
        capabilities.setCompletionProvider(new CompletionOptions(false, List.of(".", "/", "'")));
        capabilities.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ",")));
        capabilities.setHoverProvider(true);
        capabilities.setDefinitionProvider(true);
        capabilities.setDocumentSymbolProvider(true);
        return CompletableFuture.completedFuture(new InitializeResult(capabilities, new ServerInfo("bt")));
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        isShutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        exitStatus.complete(isShutDown ? 0 : 1);
    }

    @Override
    public void setTrace(SetTraceParams params) {}

    @Override
    public TextDocumentService getTextDocumentService() {
        return documents;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new WorkspaceService() {
            @Override
            public void didChangeConfiguration(DidChangeConfigurationParams params) {}

            @Override
            public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
                documents.recheckAll();
            }
        };
    }
}
