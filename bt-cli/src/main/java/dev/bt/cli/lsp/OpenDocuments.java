package dev.bt.cli.lsp;

import dev.bt.spi.tools.EditorQueries;
import dev.bt.spi.tools.TextRange;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Passes edits and questions to the analysis in the order of their arrival, and publishes the findings. */
final class OpenDocuments implements TextDocumentService {
    /** The other open files wait for a pause in the typing. */
    private static final long PAUSE_MS = 300;

    private final EditorQueries queries;
    private final Executor analysis;
    private final Map<String, Integer> versions = new ConcurrentHashMap<>();
    private final AtomicLong changes = new AtomicLong();
    private volatile @Nullable LanguageClient client;

    OpenDocuments(EditorQueries queries, Executor analysis) {
        this.queries = queries;
        this.analysis = analysis;
    }

    void connect(LanguageClient editor) {
        client = editor;
    }

    void addFolders(List<WorkspaceFolder> folders) {
        analysis.execute(() -> folders.forEach(folder -> queries.addFolder(LspForms.path(folder.getUri()))));
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        TextDocumentItem document = params.getTextDocument();
        edit(document.getUri(), document.getVersion(), document.getText());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier document = params.getTextDocument();
        params.getContentChanges().forEach(change -> edit(document.getUri(), document.getVersion(), change.getText()));
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        recheckAll();
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        String uri = params.getTextDocument().getUri();
        versions.remove(uri);
        analysis.execute(() -> {
            queries.setText(LspForms.path(uri), null);
            Objects.requireNonNull(client).publishDiagnostics(new PublishDiagnosticsParams(uri, List.of()));
        });
        recheckAll();
    }

    private void edit(String uri, int version, String text) {
        versions.put(uri, version);
        analysis.execute(() -> {
            queries.setText(LspForms.path(uri), text);
            publish(uri, version);
        });
        recheck(other -> !other.equals(uri));
    }

    void recheckAll() {
        recheck(uri -> true);
    }

    private void recheck(Predicate<String> isAffected) {
        long change = changes.incrementAndGet();
        Map<String, Integer> open = Map.copyOf(versions);
        CompletableFuture.delayedExecutor(PAUSE_MS, TimeUnit.MILLISECONDS, analysis)
                .execute(() -> open.forEach((uri, version) -> {
                    if (changes.get() == change && isAffected.test(uri)) {
                        publish(uri, version);
                    }
                }));
    }

    /** Skips a version that a later edit has already replaced. */
    private void publish(String uri, Integer version) {
        if (version.equals(versions.get(uri))) {
            List<Diagnostic> found = queries.findings(LspForms.path(uri)).stream()
                    .map(LspForms::diagnostic)
                    .toList();
            Objects.requireNonNull(client).publishDiagnostics(new PublishDiagnosticsParams(uri, found, version));
        }
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams params) {
        return ask(params, (file, cursor) -> Either.forLeft(LspForms.completions(queries.complete(file, cursor))));
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
        return this.<@Nullable Hover>ask(params, (file, cursor) -> LspForms.hover(queries.describe(file, cursor)));
    }

    @Override
    public CompletableFuture<@Nullable SignatureHelp> signatureHelp(SignatureHelpParams params) {
        return this.<@Nullable SignatureHelp>ask(
                params, (file, cursor) -> LspForms.signature(queries.openCall(file, cursor)));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams params) {
        return ask(
                params,
                (file, cursor) -> Either.forLeft(queries.definitions(file, cursor).stream()
                        .map(LspForms::location)
                        .toList()));
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams params) {
        return CompletableFuture.supplyAsync(
                () -> queries.outline(LspForms.path(params.getTextDocument().getUri())).stream()
                        .map(entry -> Either.<SymbolInformation, DocumentSymbol>forRight(LspForms.symbol(entry)))
                        .toList(),
                analysis);
    }

    private <T extends @Nullable Object> CompletableFuture<T> ask(
            TextDocumentPositionParams at, BiFunction<Path, TextRange.Point, T> question) {
        TextRange.Point cursor =
                new TextRange.Point(at.getPosition().getLine(), at.getPosition().getCharacter());
        return CompletableFuture.supplyAsync(
                () -> question.apply(LspForms.path(at.getTextDocument().getUri()), cursor), analysis);
    }
}
