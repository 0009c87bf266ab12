package dev.bt.cli.check;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.bt.cli.support.Failures;
import dev.bt.spi.tools.Finding;
import dev.bt.spi.tools.TextRange;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What a check of some files has found, for people or for tools. */
final class CheckReport {
    private final Map<Path, List<Finding>> byFile = new TreeMap<>();

    void add(Path file, List<Finding> findings) {
        byFile.put(file, findings);
    }

    void addUnreadable(Path file, Fault failure) {
        TextRange.Point start = new TextRange.Point(0, 0);
        add(
                file,
                List.of(new Finding(
                        Finding.Severity.ERROR,
                        1,
                        1,
                        new TextRange(start, start),
                        String.valueOf(failure.getMessage()),
                        Failures.describe(failure))));
    }

    long count(Finding.Severity severity) {
        return byFile.values().stream()
                .flatMap(List::stream)
                .filter(found -> found.severity() == severity)
                .count();
    }

    void printText(PrintStream summary, PrintStream details) {
        byFile.values().forEach(findings -> findings.forEach(found -> details.println(found.description())));
        summary.println(counted(byFile.size(), "file") + " checked: " + counted(count(Finding.Severity.ERROR), "error")
                + ", " + counted(count(Finding.Severity.WARNING), "warning"));
    }

    void printJson(PrintStream out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator((OutputStream) out);
        json.writeStartObject();
        json.writeNumberField("files", byFile.size());
        json.writeNumberField("errors", count(Finding.Severity.ERROR));
        json.writeNumberField("warnings", count(Finding.Severity.WARNING));
        json.writeArrayFieldStart("findings");
        for (Map.Entry<Path, List<Finding>> file : byFile.entrySet()) {
            for (Finding found : file.getValue()) {
                json.writeStartObject();
                json.writeStringField("file", file.getKey().toString());
                json.writeNumberField("line", found.line());
                json.writeNumberField("column", found.column());
                json.writeStringField("severity", found.severity().name().toLowerCase(Locale.ROOT));
                json.writeStringField("message", found.message());
                json.writeEndObject();
            }
        }
        json.writeEndArray();
        json.writeEndObject();
        json.flush();
        out.println();
    }

    private static String counted(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
