package dev.bt.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.testing.CaseExchange.Header;
import dev.bt.testing.CaseExchange.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads {@code .cases} files, whose format {@code CONTRIBUTING.md} describes. */
public final class CaseFile {
    private record Section(String kind, String argument, String text) {
        static Section of(String source) {
            String[] titleAndText = source.split("\n", 2);
            String[] title = titleAndText[0].strip().split(" ", 2);
            return new Section(title[0], second(title), Case.withoutFinalLineBreaks(second(titleAndText)));
        }

        List<String> lines() {
            return text.lines().filter(line -> !line.isEmpty()).toList();
        }
    }

    private CaseFile() {}

    /** The cases of {@code cases/NAME.cases}. With {@code -Dcase=TEXT}, only those whose name holds that text. */
    public static List<Case> read(String name) {
        String resource = "/cases/" + name + ".cases";
        String wanted = System.getProperty("case", "");
        try (InputStream in = Objects.requireNonNull(CaseFile.class.getResourceAsStream(resource), resource)) {
            return parse(new String(in.readAllBytes(), UTF_8)).stream()
                    .filter(one -> one.name().contains(wanted))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Case> parse(String text) {
        List<String> cases = List.of(("\n" + text).split("\n=== ", -1));
        return cases.stream().skip(1).map(CaseFile::parseCase).toList();
    }

    private static Case parseCase(String source) {
        List<String> parts = List.of(source.split("\n--- ", -1));
        String[] nameAndScript = parts.get(0).split("\n", 2);
        String name = nameAndScript[0].strip();
        Map<String, String> files = new LinkedHashMap<>();
        files.put(Case.MAIN, Case.withoutFinalLineBreaks(second(nameAndScript)));
        Map<String, String> env = new LinkedHashMap<>();
        String stdout = null;
        List<String> error = null;
        List<List<Section>> exchanges = new ArrayList<>();
        for (String part : parts.subList(1, parts.size())) {
            Section section = Section.of(part);
            switch (section.kind()) {
                case "file" -> files.put(section.argument(), section.text());
                case "env" ->
                    section.lines().stream()
                            .map(line -> line.split("=", 2))
                            .forEach(pair -> env.put(pair[0], second(pair)));
                case "stdout" -> stdout = section.text();
                case "error" -> error = section.lines();
                case "request" -> exchanges.add(new ArrayList<>(List.of(section)));
                default -> {
                    if (exchanges.isEmpty()) {
                        throw unexpected(section, name);
                    }
                    exchanges.get(exchanges.size() - 1).add(section);
                }
            }
        }
        if (stdout == null && error == null && exchanges.isEmpty()) {
            throw new IllegalArgumentException("the case '" + name + "' expects nothing");
        }
        List<CaseExchange> parsed =
                exchanges.stream().map(sections -> exchange(sections, name)).toList();
        return new Case(name, files, env, stdout, error, parsed);
    }

    private static CaseExchange exchange(List<Section> sections, String caseName) {
        int status = 200;
        List<Header> headers = List.of();
        @Nullable String body = null;
        List<String> contains = List.of();
        List<String> lacks = List.of();
        for (Section section : sections.subList(1, sections.size())) {
            switch (section.kind()) {
                case "status" -> status = Integer.parseInt(section.argument());
                case "headers" -> headers = headers(section.text());
                case "body" -> body = section.text();
                case "contains" -> contains = section.lines();
                case "lacks" -> lacks = section.lines();
                default -> throw unexpected(section, caseName);
            }
        }
        return new CaseExchange(request(sections.get(0)), status, headers, body, contains, lacks);
    }

    private static Request request(Section section) {
        String[] methodAndTarget = section.argument().split(" ", 2);
        String[] headAndBody = ("\n" + section.text()).split("\n\n", 2);
        List<Header> headers = headers(headAndBody[0]);
        boolean multipart = headers.stream()
                .anyMatch(header -> header.name().equalsIgnoreCase("Content-Type")
                        && header.value().startsWith("multipart/"));
        String body = multipart ? second(headAndBody).replace("\n", "\r\n") : second(headAndBody);
        return new Request(methodAndTarget[0], second(methodAndTarget), headers, body);
    }

    private static List<Header> headers(String text) {
        return text.lines()
                .filter(line -> !line.isEmpty())
                .map(line -> line.split(":", 2))
                .map(pair -> new Header(pair[0], second(pair).strip()))
                .toList();
    }

    private static String second(String[] pair) {
        return pair.length > 1 ? pair[1] : "";
    }

    private static IllegalArgumentException unexpected(Section section, String caseName) {
        return new IllegalArgumentException("unexpected section '" + section.kind() + "' in '" + caseName + "'");
    }
}
