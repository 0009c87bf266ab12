package dev.bt.docs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.bt.annot.Default;
import dev.bt.annot.InRequest;
import dev.bt.annot.Permission;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.Permissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Writes the pages of {@code docs/library} from the built-ins' declarations. */
final class LibraryReference {
    private static final String NOTICE =
            "<!-- Generated from the @Builtin declarations. CONTRIBUTING.md says how to refresh it. -->\n\n";
    private static final String GLOBALS = "Functions";

    /** Types that scripts know by the name of their one value. */
    private static final Map<String, String> SINGLETONS = Map.of(
            "MathObject",
            "Math",
            "SystemObject",
            "BT",
            "WebFunctions",
            "web",
            "Devices",
            "device",
            "Net",
            "net",
            "Ffi",
            "ffi");

    private static final Map<String, String> TYPE_NAMES = Map.of("Command", "Process", "Fields", "Object");
    private static final Map<String, String> PAGES_BY_PACKAGE =
            Map.of("core", "globals", "script", "web", "concurrent", "concurrency", "system", "bt");
    private static final Set<String> CORE_TYPES = Set.of("String", "Number", "Array", "Object", "Regex");

    private final List<Declaration> builtins;

    LibraryReference(List<Declaration> builtins) {
        this.builtins = builtins;
    }

    /** The text of each page by its file name. */
    Map<String, String> pages() {
        Map<String, List<Declaration>> topics =
                builtins.stream().collect(groupingBy(LibraryReference::topic, TreeMap::new, toList()));
        Map<String, String> pages = new TreeMap<>();
        topics.forEach((topic, entries) -> pages.put(topic + ".md", NOTICE + page(topic, entries)));
        pages.put("README.md", NOTICE + index(topics));
        pages.put("policy.md", NOTICE + policy());
        return pages;
    }

    /** A name that tells methods of different types apart, such as {@code String.len}. */
    static String qualifiedName(Declaration builtin) {
        return builtin.receiver() == null ? builtin.name() : section(builtin) + "." + builtin.name();
    }

    private static String topic(Declaration builtin) {
        if (CORE_TYPES.contains(section(builtin))) {
            return section(builtin).toLowerCase(Locale.ROOT);
        }
        String owner = builtin.owner().substring(0, builtin.owner().lastIndexOf('.'));
        String folder = lastPart(owner.replaceFirst("(\\.lib\\.\\w+)\\..*", "$1"));
        return PAGES_BY_PACKAGE.getOrDefault(folder, folder);
    }

    private static String section(Declaration builtin) {
        if (builtin.receiver() == null) {
            return GLOBALS;
        }
        String type = lastPart(builtin.receiver());
        return SINGLETONS.getOrDefault(type, TYPE_NAMES.getOrDefault(type, type.replaceAll("^Bt|Value$", "")));
    }

    private static String lastPart(String name) {
        return name.replaceAll(".*[.$]", "");
    }

    private static String index(Map<String, List<Declaration>> topics) {
        StringBuilder text = new StringBuilder("""
                # Library reference

                In a signature, `[x]` may be left out, `x = 1` has that default, and `...x` takes the remaining arguments.
                [What a request may call](policy.md) lists the calls that a web request limits or rejects.

                | Page | Global names | Methods of |
                | --- | --- | --- |
                """);
        topics.forEach((topic, entries) -> text.append("| [%s](%1$s.md) | %s | %s |\n"
                .formatted(
                        topic,
                        listed(entries, true, builtin -> "`" + builtin.name() + "`"),
                        listed(entries, false, LibraryReference::section))));
        return text.toString();
    }

    private static String listed(List<Declaration> entries, boolean global, Function<Declaration, String> label) {
        return entries.stream()
                .filter(builtin -> (builtin.receiver() == null) == global)
                .map(label)
                .distinct()
                .collect(joining(", "));
    }

    private static String page(String topic, List<Declaration> entries) {
        Map<String, List<Declaration>> sections =
                entries.stream().collect(groupingBy(LibraryReference::section, LinkedHashMap::new, toList()));
        StringBuilder text = new StringBuilder("# Library: " + topic + "\n");
        sections.forEach((section, members) -> {
            if (sections.size() > 1) {
                text.append("\n## ")
                        .append(section.equals(GLOBALS) ? section : "Methods of " + section)
                        .append('\n');
            }
            members.forEach(builtin ->
                    text.append(sections.size() > 1 ? "\n### " : "\n## ").append(entry(builtin)));
        });
        return text.toString();
    }

    private static String entry(Declaration builtin) {
        StringBuilder text = new StringBuilder(
                "`" + signature(builtin) + "`\n\n" + builtin.doc().strip() + "\n");
        String notes = (permissionNote(builtin) + " " + policyNote(builtin)).strip();
        if (!notes.isEmpty()) {
            text.append('\n').append(notes).append('\n');
        }
        return text.append(fenced("bt", builtin.example()))
                .append(fenced("output", builtin.prints()))
                .toString();
    }

    private static String fenced(String language, String code) {
        return code.isEmpty() ? "" : "\n```" + language + "\n" + code.stripTrailing() + "\n```\n";
    }

    private static String signature(Declaration builtin) {
        String name = SINGLETONS.containsValue(section(builtin)) ? qualifiedName(builtin) : builtin.name();
        return builtin.parameters() == null
                ? name
                : builtin.parameters().stream()
                        .map(LibraryReference::parameter)
                        .collect(joining(", ", name + "(", ")"));
    }

    private static String parameter(Declaration.Parameter parameter) {
        String value = parameter.defaultValue();
        if (parameter.rest()) {
            return "..." + parameter.name();
        } else if (parameter.optional() || Default.END.equals(value)) {
            return "[" + parameter.name() + "]";
        } else if (value == null) {
            return parameter.name();
        }
        boolean literal = value.matches("true|false|empty|-?[0-9]+(\\.[0-9]+)?");
        return parameter.name() + " = " + (literal ? value : "'" + value.replace("\n", "\\n") + "'");
    }

    private static String permissionNote(Declaration builtin) {
        return builtin.permission() == Permission.NONE
                ? ""
                : "Needs the permission `" + Permissions.nameOf(builtin.permission()) + "`.";
    }

    private static String policyNote(Declaration builtin) {
        return switch (builtin.inRequest()) {
            case ALLOWED -> "";
            case LIMITED -> "In a web request it never waits past the deadline.";
            case REJECTED -> "Rejected in a web request: " + builtin.rejection() + ".";
            case ONLY -> "Works only in a web request.";
        };
    }

    private String policy() {
        return """
                # What a request may call

                A built-in that is not on this page works in a web request as it does anywhere else.

                ## Rejected

                The call ends the script with status 500, and no `catch` intercepts it. `bt check` warns of these calls.

                | Call | Why, and what to use instead |
                | --- | --- |
                %s
                ## Limited by the deadline

                These may wait, but never past the request's deadline.

                %s.

                ## Only in a request

                %s.
                """.formatted(
                        having(InRequest.REJECTED).stream()
                                .map(builtin -> "| " + link(builtin) + " | " + builtin.rejection() + " |\n")
                                .collect(joining()),
                        links(InRequest.LIMITED),
                        links(InRequest.ONLY));
    }

    private List<Declaration> having(InRequest policy) {
        return builtins.stream()
                .filter(builtin -> builtin.inRequest() == policy)
                .toList();
    }

    private String links(InRequest policy) {
        return having(policy).stream().map(LibraryReference::link).collect(joining(",\n"));
    }

    private static String link(Declaration builtin) {
        return "[`" + qualifiedName(builtin) + "`](" + topic(builtin) + ".md)";
    }
}
