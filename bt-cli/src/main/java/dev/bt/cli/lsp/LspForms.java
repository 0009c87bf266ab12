package dev.bt.cli.lsp;

import dev.bt.spi.tools.EditorQueries;
import dev.bt.spi.tools.Finding;
import dev.bt.spi.tools.NameInfo;
import dev.bt.spi.tools.TextRange;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Puts the answers of the analysis into the forms of the protocol. */
final class LspForms {
    private LspForms() {}

    /** A document that is no file, such as one not yet saved, gets a folder of its own that does not exist. */
    static Path path(String uri) {
        if (!uri.startsWith("file:")) {
            return Path.of("/unsaved", URLEncoder.encode(uri, StandardCharsets.UTF_8), "unsaved.bt");
        }
        return Path.of(URI.create(URI.create(uri.replace(" ", "%20")).toASCIIString()));
    }

    static Diagnostic diagnostic(Finding found) {
        DiagnosticSeverity severity =
                found.severity() == Finding.Severity.ERROR ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
        return new Diagnostic(range(found.range()), found.message(), severity, "bt");
    }

    static List<CompletionItem> completions(EditorQueries.Choices choices) {
        List<CompletionItem> items = new ArrayList<>();
        for (NameInfo name : choices.names()) {
            CompletionItem item = new CompletionItem(name.name());
            item.setKind(
                    switch (name.kind()) {
                        case FUNCTION -> CompletionItemKind.Function;
                        case METHOD -> CompletionItemKind.Method;
                        case CLASS -> CompletionItemKind.Class;
                        case CONSTANT -> CompletionItemKind.Constant;
                        case VARIABLE -> CompletionItemKind.Variable;
                        case KEY -> CompletionItemKind.Field;
                        case KEYWORD -> CompletionItemKind.Keyword;
                        case FILE -> CompletionItemKind.File;
                        case FOLDER -> CompletionItemKind.Folder;
                    });
            item.setDetail(name.signature());
            item.setDocumentation(markdown(name.doc()));
            item.setTextEdit(Either.forLeft(new TextEdit(range(choices.replaced()), name.name())));
            items.add(item);
        }
        return items;
    }

    static @Nullable Hover hover(@Nullable NameInfo name) {
        return name == null ? null : new Hover(markdown("```bt\n" + name.signature() + "\n```\n\n" + name.doc()));
    }

    static @Nullable SignatureHelp signature(EditorQueries.@Nullable OpenCall call) {
        if (call == null) {
            return null;
        }
        NameInfo function = call.function();
        List<ParameterInformation> parameters = Objects.requireNonNull(function.parameters()).stream()
                .map(ParameterInformation::new)
                .toList();
        return new SignatureHelp(
                List.of(new SignatureInformation(function.signature(), markdown(function.doc()), parameters)),
                0,
                call.parameter());
    }

    static Location location(EditorQueries.Target target) {
        return new Location(target.file().toUri().toString(), range(target.range()));
    }

    static DocumentSymbol symbol(EditorQueries.OutlineEntry entry) {
        SymbolKind kind = switch (entry.info().kind()) {
            case FUNCTION -> SymbolKind.Function;
            case METHOD -> SymbolKind.Method;
            case CLASS -> SymbolKind.Class;
            case CONSTANT -> SymbolKind.Constant;
            case KEY -> SymbolKind.Field;
            default -> SymbolKind.Variable;
        };
        return new DocumentSymbol(
                entry.info().name(),
                kind,
                range(entry.whole()),
                range(entry.name()),
                entry.info().signature(),
                entry.children().stream().map(LspForms::symbol).toList());
    }

    private static MarkupContent markdown(String text) {
        return new MarkupContent(MarkupKind.MARKDOWN, text);
    }

    private static Range range(TextRange range) {
        return new Range(
                new Position(range.start().line(), range.start().column()),
                new Position(range.end().line(), range.end().column()));
    }
}
