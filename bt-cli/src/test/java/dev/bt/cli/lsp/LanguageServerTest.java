package dev.bt.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.bt.cli.check.ToolEngine;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.FileChecker;
import dev.bt.spi.tools.EditorQueries;
import dev.bt.spi.tools.TextRange;
import dev.bt.testing.CaseFile;
import java.io.BufferedInputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Talks to the server through LSP4J's client. In the texts, {@code |} marks the cursor. */
@Timeout(300)
class LanguageServerTest implements LanguageClient {
    private final BlockingQueue<PublishDiagnosticsParams> published = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private LanguageServer server;
    private Future<Integer> status;
    private TextDocumentIdentifier document = new TextDocumentIdentifier("untitled:1");
    private Position cursor = new Position();
    private int version;

    @TempDir
    Path site;

    @BeforeEach
    void start() throws Exception {
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        status = threads.submit(() -> BtLanguageServer.serve(
                Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink()), List.of()));
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                this,
                new BufferedInputStream(Channels.newInputStream(down.source())),
                Channels.newOutputStream(up.sink()),
                threads,
                messages -> messages);
        Future<?> unused = launcher.startListening();
        server = launcher.getRemoteProxy();
        InitializeParams params = new InitializeParams();
        params.setCapabilities(new ClientCapabilities());
        params.setWorkspaceFolders(List.of(new WorkspaceFolder(site.toUri().toString(), "site")));
        assertThat(server.initialize(params).get().getCapabilities().getCompletionProvider())
                .isNotNull();
        Files.createDirectory(site.resolve("_lib"));
        Files.writeString(
                site.resolve("_lib/cart.bt"),
                "// Adds it up.\n/* 😀 */ fn total(items, tax = 0) { 1 }\ncart = {size: 1, add(item) { 1 }}");
    }

    @AfterEach
    void stop() throws Exception {
        server.shutdown().get();
        server.exit();
        assertThat(status.get()).isZero();
        threads.shutdownNow();
    }

    @Test
    void findingsFollowTheEditsAndCountInUtf16() throws Exception {
        open("a.bt", "größe = '😀'\r\nprint '😀é' + grösse");
        assertThat(diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.getRange()).isEqualTo(new Range(new Position(1, 14), new Position(1, 20)));
            assertThat(found.getMessage().getLeft()).contains("did you mean 'größe'?");
        });
        change("größe = 1\nprint größe");
        assertThat(diagnostics()).isEmpty();
        change("# TPL\n${#for x in [1]}\n${x}");
        assertThat(diagnostics())
                .singleElement()
                .satisfies(found -> assertThat(found.getSeverity()).isEqualTo(DiagnosticSeverity.Error));
    }

    @Test
    void anUnsavedEditReachesTheFilesThatIncludeIt() throws Exception {
        open("a.bt", "include '_lib/cart.bt'\ntotal([])");
        TextDocumentIdentifier page = document;
        assertThat(diagnostics()).isEmpty();
        open("_lib/cart.bt", "fn totals() { 1 }");
        PublishDiagnosticsParams next = published.take();
        while (!next.getUri().equals(page.getUri()) || next.getDiagnostics().isEmpty()) {
            next = published.take();
        }
        assertThat(next.getDiagnostics().get(0).getMessage().getLeft()).contains("'total' is not defined");
    }

    @Test
    void halfTypedCodeIsCompleted() throws Exception {
        assertThat(choices("text = '😀'\nif text.|")).contains("to_uppercase").doesNotContain("push");
        assertThat(choices("fn f(row) {\n  print [1].map(x -> ro|"))
                .contains("row", "x", "f", "include", "web", "while")
                .doesNotContain("browser");
        assertThat(choices("web.|\nprint 1")).contains("get", "redirect", "route");
        assertThat(choices("db.query('x').|")).contains("all", "one");
        assertThat(choices("include '_lib/cart.bt'\ncart.|")).contains("size", "add", "keys");
        assertThat(choices("class A { pub go() { this.| } stop() { 1 } }")).containsExactly("go", "stop");
        assertThat(choices("include('_l|")).containsExactly("_lib");
        assertThat(choices("render('@/_lib/|')")).containsExactly("cart.bt");
        assertThat(choices("// a.|")).isEmpty();
        assertThat(choices("print 'a.|'")).isEmpty();
    }

    @Test
    void aCompletionReplacesWhatWasTyped() throws Exception {
        open("a.bt", "'😀'.to_u|");
        CompletionItem item = service()
                .completion(new CompletionParams(document, cursor))
                .get()
                .getLeft()
                .get(0);
        assertThat(item.getTextEdit().getLeft().getRange()).isEqualTo(new Range(new Position(0, 5), cursor));
    }

    @Test
    void templatesAreCompletedInTheirTagsOnly() throws Exception {
        Files.writeString(site.resolve("index.bt"), "render('a.bt', {orders: []})");
        assertThat(choices("# TPL\n${#for order in orders}<li>é ${or|}</li>${#end}"))
                .contains("order", "orders");
        assertThat(choices("# TPL\n${#for order in orders}\n<li>${or|\n")).contains("order");
        assertThat(choices("# TPL\n${#for order in orders}${#end}${#if or|}${#end}"))
                .contains("orders")
                .doesNotContain("order");
        assertThat(choices("# TPL\n<p>Text.|</p>")).isEmpty();
        open("a.bt", "# TPL\n${ord|ers}");
        assertThat(definition().getUri()).endsWith("index.bt");
    }

    @Test
    void hoverAndSignaturesComeFromDeclarationsAndDefinitions() throws Exception {
        assertThat(hover("inclu|de_once('x')")).contains("include_once(path)", "Like `include`");
        assertThat(hover("include '_lib/cart.bt'\ntot|al([])")).contains("total(items, tax?)", "Adds it up.");
        open("a.bt", "web.set_cookie(string(1), |");
        SignatureHelp help = service()
                .signatureHelp(new SignatureHelpParams(document, cursor))
                .get();
        assertThat(help.getSignatures().get(0).getLabel()).isEqualTo("set_cookie(name, value, options?)");
        assertThat(help.getActiveParameter()).isEqualTo(1);
    }

    @Test
    void definitionsAreFoundAcrossIncludes() throws Exception {
        String library = site.resolve("_lib/cart.bt").toUri().toString();
        open("a.bt", "include '_lib/cart.bt'\nprint tot|al(");
        assertThat(definition()).isEqualTo(new Location(library, new Range(new Position(1, 12), new Position(1, 17))));
        open("a.bt", "include '_lib/ca|rt.bt'");
        assertThat(definition().getUri()).isEqualTo(library);
        open("a.bt", "include '_lib/cart.bt'\ncart.ad|d(1)");
        assertThat(definition().getRange().getStart()).isEqualTo(new Position(2, 17));
    }

    @Test
    void theOutlineListsGlobalsWithTheirMembers() throws Exception {
        open("a.bt", "MAX = 1\nfn f() { let local = 1 }\nclass Cart { items\n pub add(x) { 1 } }\nfn g(");
        List<DocumentSymbol> symbols = service().documentSymbol(new DocumentSymbolParams(document)).get().stream()
                .map(Either::getRight)
                .toList();
        assertThat(symbols).map(DocumentSymbol::getName).startsWith("MAX", "f", "Cart");
        assertThat(symbols.get(2).getChildren()).map(DocumentSymbol::getName).containsExactly("items", "add");
    }

    /** Asks the analysis itself, since a round trip for each of these many texts would take minutes. */
    @Test
    void noTruncationOfACaseMakesTheAnalysisThrow() throws Exception {
        Set<String> sources = new LinkedHashSet<>();
        try (Stream<Path> files = Files.list(Path.of("../bt-test-support/src/main/resources/cases"))) {
            files.forEach(file -> CaseFile.read(file.getFileName().toString().replace(".cases", ""))
                    .forEach(each -> sources.addAll(each.files().values())));
        }
        assertThat(sources).isNotEmpty();
        Path file = site.resolve("alone/a.bt");
        try (ScriptRuntime runtime = ToolEngine.start()) {
            EditorQueries queries = new FileChecker(runtime, ToolEngine.setup(List.of())).forEditor();
            Random random = new Random(20);
            for (String source : sources) {
                for (int length = 0; length <= source.length(); length++) {
                    String text = source.substring(0, length);
                    boolean asksAtCursor = random.nextInt(10) == 0;
                    assertThatCode(() -> askAll(queries, file, text, asksAtCursor))
                            .as(text)
                            .doesNotThrowAnyException();
                }
            }
        }
    }

    private static void askAll(EditorQueries queries, Path file, String text, boolean asksAtCursor) {
        queries.setText(file, text);
        queries.findings(file).forEach(LspForms::diagnostic);
        queries.outline(file).forEach(LspForms::symbol);
        if (asksAtCursor) {
            TextRange.Point end = new TextRange.Point(
                    (int) text.chars().filter(c -> c == '\n').count(), Integer.MAX_VALUE);
            LspForms.completions(queries.complete(file, end));
            LspForms.signature(queries.openCall(file, end));
            LspForms.hover(queries.describe(file, end));
            queries.definitions(file, end).forEach(LspForms::location);
        }
    }

    private TextDocumentService service() {
        return server.getTextDocumentService();
    }

    private void open(String file, String marked) {
        String before = marked.substring(0, Math.max(0, marked.indexOf('|')));
        cursor = new Position(
                (int) before.chars().filter(c -> c == '\n').count(), before.length() - before.lastIndexOf('\n') - 1);
        document = new TextDocumentIdentifier(site.resolve(file).toUri().toString());
        service()
                .didOpen(new DidOpenTextDocumentParams(
                        new TextDocumentItem(document.getUri(), "bt", ++version, marked.replace("|", ""))));
    }

    private void change(String text) {
        service()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(document.getUri(), ++version),
                        List.of(new TextDocumentContentChangeEvent(text))));
    }

    private List<Diagnostic> diagnostics() throws InterruptedException {
        PublishDiagnosticsParams next = published.take();
        return next.getVersion() == version ? next.getDiagnostics() : diagnostics();
    }

    private List<String> choices(String marked) throws Exception {
        open("a.bt", marked);
        return service().completion(new CompletionParams(document, cursor)).get().getLeft().stream()
                .map(CompletionItem::getLabel)
                .toList();
    }

    private String hover(String marked) throws Exception {
        open("a.bt", marked);
        return service()
                .hover(new HoverParams(document, cursor))
                .get()
                .getContents()
                .getRight()
                .getValue();
    }

    private Location definition() throws Exception {
        return service()
                .definition(new DefinitionParams(document, cursor))
                .get()
                .getLeft()
                .get(0);
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
        published.add(diagnostics);
    }

    @Override
    public void telemetryEvent(Object event) {}

    @Override
    public void showMessage(MessageParams message) {}

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        return new CompletableFuture<>();
    }

    @Override
    public void logMessage(MessageParams message) {}
}
